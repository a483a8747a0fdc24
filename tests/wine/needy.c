// Two libraries, of which one needs the other.
#ifdef NEEDED
__declspec(dllexport) void *needed(void) { return 0; }
#else
void *needed(void);
__declspec(dllexport) void *clGetExtensionFunctionAddress(const char *name) { return needed(); }
#endif
