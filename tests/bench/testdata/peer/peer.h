#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

cl_device_id open_device(void);
void launch(const char *source, size_t items, int n, int changing);
void transfer(size_t size, int n, int reading);

void build_jobs(const char *source);
void job(size_t size, int n);
void ordinary_write(size_t size, int n);
void ordinary_read(size_t size, int n);
void fresh_job(size_t size, int n);
void tuned_job(size_t size, int n);
void launch_three(size_t items, int n);
void shared_jobs(int workers, size_t size, int n);
void long_wait(cl_uint rounds);

/* The C files share these. */
extern cl_context context;
extern cl_command_queue queue;
void check(cl_int code);
cl_mem zeros(size_t size);
