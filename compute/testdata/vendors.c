/* Habits of vendors' drivers, for the fake. A test defines the name of one. Where
   the real driver would only be slow, the fake refuses, so that the test notices. */
#include <stdbool.h>

static struct known { cl_mem buffer; char *host; size_t size; bool mapped; } known[64];
static bool flushed;

static struct known *known_as(cl_mem buffer) {
	for (int i = 0; i < 64; i++)
		if (known[i].buffer == buffer) return &known[i];
	return NULL;
}

static cl_mem CL_API_CALL create_buffer(cl_context c, cl_mem_flags flags, size_t size, void *host, cl_int *err) {
	bool refused = false;
#ifdef COPIES_HOST_POINTERS_TO_THE_CARD
	if (flags & CL_MEM_USE_HOST_PTR) abort(); /* a refusal would only make staging go on without it */
#endif
#ifdef SHARES_WHOLE_CACHE_LINES
	refused = flags & CL_MEM_USE_HOST_PTR && size % 64 != 0;
#endif
	if (refused) {
		*err = CL_INVALID_VALUE;
		return NULL;
	}
	cl_mem buffer = clCreateBuffer(c, flags, size, host, err);
	if (flags & CL_MEM_USE_HOST_PTR) *known_as(NULL) = (struct known){buffer, host, size, false};
	return buffer;
}

static cl_int CL_API_CALL release_buffer(cl_mem m) {
	if (known_as(m)) *known_as(m) = (struct known){0};
	return clReleaseMemObject(m);
}

static void *CL_API_CALL map(cl_command_queue q, cl_mem m, cl_bool blocking, cl_map_flags flags, size_t offset, size_t size, WAITS, cl_int *err) {
#ifdef SHARES_ONLY_ITS_OWN
	if (known_as(m) && !blocking) {
		*err = CL_MAP_FAILURE;
		return NULL;
	}
#endif
	if (known_as(m)) known_as(m)->mapped = true;
	return clEnqueueMapBuffer(q, m, blocking, flags, offset, size, wait_count, wait_list, event, err);
}

static bool takes(const char *host) {
#ifdef KNOWS_ONLY_MAPPED
	for (int i = 0; i < 64; i++)
		if (known[i].mapped && host >= known[i].host && host < known[i].host + known[i].size) return true;
	return false;
#endif
	flushed = false;
	return true;
}

static cl_int CL_API_CALL read_buffer(cl_command_queue q, cl_mem m, cl_bool blocking, size_t offset, size_t size, void *host, WAITS) {
	return takes(host) ? clEnqueueReadBuffer(q, m, blocking, offset, size, host, wait_count, wait_list, event) : CL_INVALID_HOST_PTR;
}

static cl_int CL_API_CALL write_buffer(cl_command_queue q, cl_mem m, cl_bool blocking, size_t offset, size_t size, const void *host, WAITS) {
	return takes(host) ? clEnqueueWriteBuffer(q, m, blocking, offset, size, host, wait_count, wait_list, event) : CL_INVALID_HOST_PTR;
}

static cl_int CL_API_CALL fill(cl_command_queue q, cl_mem m, const void *pattern, size_t length, size_t offset, size_t size, WAITS) {
#ifdef FILLS_WITH_NOISE
	memset(O(m)->bytes + offset, 0x5A, size);
#else
	for (size_t i = 0; i < size; i += length) memcpy(O(m)->bytes + offset + i, pattern, length);
#endif
	return complete(q, event);
}

static cl_int CL_API_CALL copy(cl_command_queue q, cl_mem from, cl_mem to, size_t source, size_t target, size_t size, WAITS) {
	memcpy(O(to)->bytes + target, O(from)->bytes + source, size);
	return complete(q, event);
}

static cl_int CL_API_CALL flush(cl_command_queue q) {
	flushed = true;
	return CL_SUCCESS;
}

static cl_int CL_API_CALL event_info(cl_event e, cl_event_info name, size_t size, void *value, size_t *size_ret) {
#ifdef WAITS_FOR_A_FLUSH
	if (!flushed) abort(); /* the real one would be polled for ever */
#endif
	*(cl_int *)value = CL_COMPLETE;
	return CL_SUCCESS;
}

/* Every command takes 24 ticks. */
static cl_int CL_API_CALL profile(cl_event e, cl_profiling_info name, size_t size, void *value, size_t *size_ret) {
	*(cl_ulong *)value = name == CL_PROFILING_COMMAND_END ? 48 : 24;
	return CL_SUCCESS;
}

static void *CL_API_CALL usm_allocate(cl_context c, const cl_ulong *properties, size_t size, cl_uint alignment, cl_int *err) {
	*err = CL_SUCCESS;
	return malloc(size);
}

static cl_int CL_API_CALL usm_free(cl_context c, void *memory) {
	free(memory);
	return CL_SUCCESS;
}

static void extend_table(cl_icd_dispatch *table) {
	table->clCreateBuffer = create_buffer;
	table->clReleaseMemObject = release_buffer;
	table->clEnqueueMapBuffer = map;
	table->clEnqueueReadBuffer = read_buffer;
	table->clEnqueueWriteBuffer = write_buffer;
	table->clEnqueueFillBuffer = fill;
	table->clEnqueueCopyBuffer = copy;
	table->clFlush = flush;
	table->clGetEventInfo = event_info;
	table->clGetEventProfilingInfo = profile;
}

static void *extend_lookup(const char *name) {
	if (strcmp(name, "clHostMemAllocINTEL") == 0) return usm_allocate;
	if (strcmp(name, "clMemFreeINTEL") == 0) return usm_free;
	return NULL;
}
