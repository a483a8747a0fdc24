// Stands in for a process that a driver leaves running, and for the browser.
#include <windows.h>

int wmain(int count, wchar_t **arguments) {
    if (!wcscmp(arguments[1], L"sleep")) Sleep(INFINITE);
    return !(CopyFileW(arguments[1], L"C:\\opening.html", FALSE) && MoveFileW(L"C:\\opening.html", L"C:\\opened.html"));
}
