/* The least that any program can do: load one driver and count its devices. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <unistd.h>

int main(int argc, char **argv) {
	void *library = argc == 2 ? dlopen(argv[1], RTLD_LAZY) : NULL;
	if (!library) return 1;
	void *(*lookup)(const char *) = dlsym(library, "clGetExtensionFunctionAddress");
	cl_int (*list)(cl_uint, cl_platform_id *, cl_uint *) = lookup("clIcdGetPlatformIDsKHR");
	cl_platform_id platform;
	cl_uint count;
	if (list(1, &platform, &count)) return 1;
	_exit((*(cl_icd_dispatch **)platform)->clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, NULL, &count) != CL_SUCCESS);
}
