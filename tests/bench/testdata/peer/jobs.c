/* The jobs that compute is timed on, with blocking calls on ordinary memory unless one says otherwise. */
#include "peer.h"
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static cl_program program;
static cl_kernel increment;
static cl_mem buffer;
static void *host;

static cl_kernel new_kernel(const char *name) {
	cl_int err;
	cl_kernel kernel = clCreateKernel(program, name, &err);
	check(err);
	return kernel;
}

void build_jobs(const char *source) {
	cl_int err;
	program = clCreateProgramWithSource(context, 1, &source, NULL, &err);
	check(err);
	check(clBuildProgram(program, 0, NULL, "", NULL, NULL));
	increment = new_kernel("increment");
}

static void resize(size_t size) {
	static size_t current;
	if (size == current) return;
	current = size;
	if (buffer) check(clReleaseMemObject(buffer));
	buffer = zeros(size);
	free(host);
	host = malloc(size);
	memset(host, 1, size);
}

static void launch_and_read(cl_kernel kernel, cl_mem mem, void *data, size_t size) {
	size_t items = size / sizeof(cl_uint);
	check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL));
	check(clEnqueueReadBuffer(queue, mem, CL_TRUE, 0, size, data, 0, NULL, NULL));
}

static void jobs(cl_kernel kernel, cl_mem mem, void *data, size_t size, int n) {
	check(clSetKernelArg(kernel, 0, sizeof mem, &mem));
	while (n--) {
		check(clEnqueueWriteBuffer(queue, mem, CL_TRUE, 0, size, data, 0, NULL, NULL));
		launch_and_read(kernel, mem, data, size);
	}
}

void job(size_t size, int n) {
	resize(size);
	jobs(increment, buffer, host, size, n);
}

void ordinary_write(size_t size, int n) {
	resize(size);
	while (n--) check(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, size, host, 0, NULL, NULL));
	check(clFinish(queue));
}

void ordinary_read(size_t size, int n) {
	resize(size);
	while (n--) check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, host, 0, NULL, NULL));
}

void fresh_job(size_t size, int n) {
	resize(size);
	while (n--) {
		cl_int err;
		cl_mem fresh = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, size, host, &err);
		check(err);
		check(clSetKernelArg(increment, 0, sizeof fresh, &fresh));
		launch_and_read(increment, fresh, host, size);
		check(clReleaseMemObject(fresh));
	}
}

/* The fastest way that we know: three commands on page-locked memory, and one event to poll. */
void tuned_job(size_t size, int n) {
	static cl_mem mem;
	static void *locked;
	cl_int err;
	if (!mem) {
		mem = zeros(size);
		cl_mem pages = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, size, NULL, &err);
		check(err);
		locked = clEnqueueMapBuffer(queue, pages, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, size, 0, NULL, NULL, &err);
		check(err);
	}
	size_t items = size / sizeof(cl_uint);
	check(clSetKernelArg(increment, 0, sizeof mem, &mem));
	while (n--) {
		cl_event read;
		cl_int status;
		check(clEnqueueWriteBuffer(queue, mem, CL_FALSE, 0, size, locked, 0, NULL, NULL));
		check(clEnqueueNDRangeKernel(queue, increment, 1, NULL, &items, NULL, 0, NULL, NULL));
		check(clEnqueueReadBuffer(queue, mem, CL_FALSE, 0, size, locked, 0, NULL, &read));
		check(clFlush(queue));
		do check(clGetEventInfo(read, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
		while (status > CL_COMPLETE);
		check(clReleaseEvent(read));
	}
}

void launch_three(size_t items, int n) {
	static cl_kernel scale;
	static cl_mem pair[2];
	if (!scale) {
		scale = new_kernel("scale");
		for (int i = 0; i < 2; i++) pair[i] = zeros(items * sizeof(cl_uint));
	}
	for (int i = 0; i < n; i++) {
		check(clSetKernelArg(scale, 0, sizeof i, &i));
		check(clSetKernelArg(scale, 1, sizeof(cl_mem), &pair[i % 2]));
		check(clSetKernelArg(scale, 2, sizeof(cl_mem), &pair[1 - i % 2]));
		check(clEnqueueNDRangeKernel(queue, scale, 1, NULL, &items, NULL, 0, NULL, NULL));
	}
	check(clFinish(queue));
}

struct share { size_t size; int jobs; };

static void *worker(void *given) {
	struct share *share = given;
	void *data = calloc(1, share->size);
	cl_kernel kernel = new_kernel("increment");
	cl_mem mem = zeros(share->size);
	jobs(kernel, mem, data, share->size, share->jobs);
	check(clReleaseMemObject(mem));
	check(clReleaseKernel(kernel));
	free(data);
	return NULL;
}

void shared_jobs(int workers, size_t size, int n) {
	pthread_t threads[workers];
	struct share each = {size, n / workers};
	for (int i = 0; i < workers; i++) check(pthread_create(&threads[i], NULL, worker, &each));
	for (int i = 0; i < workers; i++) check(pthread_join(threads[i], NULL));
}

void long_wait(cl_uint rounds) {
	resize(sizeof(cl_uint));
	cl_kernel churn = new_kernel("churn");
	check(clSetKernelArg(churn, 0, sizeof buffer, &buffer));
	check(clSetKernelArg(churn, 1, sizeof rounds, &rounds));
	launch_and_read(churn, buffer, host, sizeof(cl_uint));
	check(clReleaseKernel(churn));
}
