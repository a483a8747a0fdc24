#error double is not supported on this device
