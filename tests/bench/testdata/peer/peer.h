#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

cl_device_id open_device(void);
void launch(const char *source, size_t items, int n, int changing);
void transfer(size_t size, int n, int reading);
