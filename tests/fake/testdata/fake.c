/* A fake OpenCL driver. Each copy of the library reads the file of its own
 * name plus ".conf", which package fake writes. Every line is a rule:
 *
 *     CALL PARAM CONDITION SUBJECT ACTION NUMBER DATA
 *
 * SUBJECT and DATA are hex bytes, or "-". The actions "platform" and "device"
 * make an object, which owns the rules that follow. A call obeys the matching
 * rules of the driver, the platform and the device, in that order.
 *
 * The table is filled by field name, so the Khronos headers decide the order of
 * the slots, not the code under test. */
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* ---- The operating system ---- */

#ifdef _WIN32
#include <windows.h>
static FILE *open_configuration(void) {
	static wchar_t path[32768];
	HMODULE self;
	GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT, path, &self);
	GetModuleFileNameW(self, path, 32000);
	return _wfopen(wcscat(path, L".conf"), L"rb");
}
static char *guard_page(void) {
	char *pages = VirtualAlloc(NULL, 8192, MEM_RESERVE, PAGE_NOACCESS);
	return (char *)VirtualAlloc(pages, 4096, MEM_COMMIT, PAGE_READWRITE) + 4096;
}
static int open_library(const char *name) { return LoadLibraryA(name) != NULL; }
static void pause_for(long ms) { Sleep(ms); }
static void start_child(void) {}
#else
#include <dlfcn.h>
#include <sys/mman.h>
#include <time.h>
static FILE *open_configuration(void) {
	static char path[8192];
	Dl_info self;
	dladdr(path, &self);
	return realpath(self.dli_fname, path) ? fopen(strcat(path, ".conf"), "rb") : NULL;
}
static char *guard_page(void) {
	long page = sysconf(_SC_PAGESIZE);
	char *pages = mmap(NULL, 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	mprotect(pages, page, PROT_READ | PROT_WRITE);
	return pages + page;
}
static int open_library(const char *name) { return dlopen(name, RTLD_NOW) != NULL; }
static void pause_for(long ms) {
	struct timespec left = {ms / 1000, ms % 1000 * 1000000};
	while (nanosleep(&left, &left)) {}
}
static void start_child(void) {
	if (fork() != 0) return;
	pause_for(120000);
	_exit(0);
}
#endif

/* ---- Objects and rules ---- */

/* The headers end at OpenCL 3.0 and ICD 1. */
enum { SLOTS = 150, SUGGESTED_LOCAL_WORK_SIZE = 149 };
#define ICD2_TAG ((void *)(uintptr_t)(sizeof(void *) == 8 ? 0x4F50454E434C3331ULL : 0x434C3331))
_Static_assert(sizeof(cl_icd_dispatch) >= 149 * sizeof(void *), "the OpenCL headers predate 3.0");

typedef void(CL_CALLBACK *context_callback)(const char *, const void *, size_t, void *);

struct rule {
	unsigned long param;
	long long number;
	size_t size;
	char *call, *condition, *subject, *action, *data;
};

/* One type serves every kind of object. */
typedef struct object {
	void **table;
	void *dispatch_data; /* ICD 2.0 */
	struct object *platform, *device;
	struct rule *rules;
	size_t rule_count;
	cl_uint references;
	cl_device_type type;      /* device */
	context_callback notify;  /* context */
	void *notify_data;        /* context */
	struct object **members;  /* platform and context: devices; kernel: buffer arguments */
	cl_uint member_count;
	char *bytes;              /* buffer; for a context, its properties */
	size_t size;
} object;
#define O(handle) ((object *)(handle))

static union { cl_icd_dispatch named; void *slot[SLOTS]; } dispatch;
static object driver; /* its members are the platforms */

/* What the rules make of one call. */
struct reply {
	int returns, hidden, unwritten, sizeless, restated;
	cl_int code;
	size_t stated;
	const struct rule *answer;
};

static int is(const char *a, const char *b) { return strcmp(a, b) == 0; }

static void add_member(object *o, object *member) {
	o->members = realloc(o->members, (o->member_count + 1) * sizeof *o->members);
	o->members[o->member_count++] = member;
}

static object *create(object *parent) {
	object *o = calloc(1, sizeof *o);
	*o = (object){parent->table, parent->dispatch_data, parent->platform, parent->device, .references = 1};
	return o;
}

/* The first fake of a process to ask leaves its mark in the environment. */
static int another_fake(const char *tag) {
	char name[256], mark[512];
	snprintf(name, sizeof name, "CLQ_FAKE_%ld_%s", (long)getpid(), tag);
	snprintf(mark, sizeof mark, "%s=%p", name, (void *)&driver);
	if (!getenv(name)) putenv(strdup(mark));
	return !is(getenv(name), strchr(mark, '=') + 1);
}

static int holds(const char *condition, const char *subject, int reading) {
	if (*condition == '!') return !holds(condition + 1, subject, reading);
	if (is(condition, "reading")) return reading;
	if (is(condition, "loads")) return open_library(subject);
	if (is(condition, "clash")) return another_fake(subject);
	if (is(condition, "env")) return getenv(subject) && strstr(getenv(subject), subject + strlen(subject) + 1);
	if (is(condition, "writable")) return getenv(subject) && access(getenv(subject), W_OK) == 0;
	return 1;
}

static void leak(long long mib) {
	static char *volatile block; /* volatile, or the compiler would drop the allocation */
	for (; mib > 0 && (block = malloc(1 << 20)); mib--) memset(block, 1, 1 << 20);
}

static void fatal_handler(int number) { _exit(100 + number); }

static void act(const struct rule *r, object *o, const char *call, unsigned long param, struct reply *reply) {
	const char *action = r->action;
	FILE *file = r->number == 2 ? stderr : stdout;
	if (is(action, "bytes") || is(action, "strings") || is(action, "handles")) reply->answer = r;
	else if (is(action, "return")) reply->returns = 1, reply->code = r->number;
	else if (is(action, "size")) reply->restated = 1, reply->stated = r->number;
	else if (is(action, "unwritten")) reply->unwritten = 1;
	else if (is(action, "sizeless")) reply->sizeless = 1;
	else if (is(action, "hide")) reply->hidden = 1;
	else if (is(action, "crash")) *(volatile int *)NULL = 0;
	else if (is(action, "abort")) abort();
	else if (is(action, "exit")) exit(r->number);
	else if (is(action, "hang")) for (;;) pause_for(1000);
	else if (is(action, "sleep")) pause_for(r->number);
	else if (is(action, "print")) fwrite(r->data, 1, r->size, file), fflush(file);
	else if (is(action, "printf")) fwrite(r->data, 1, r->size, file);
	else if (is(action, "flood")) for (long n = atol(r->data); n != 0; n -= n > 0) fprintf(file, "%1023s\n", "flood"), fflush(file);
	else if (is(action, "close")) for (int fd = 0; fd < 1024; fd++) close(fd);
	else if (is(action, "leak")) leak(r->number);
	else if (is(action, "spawn")) start_child();
	else if (is(action, "handler")) signal(r->number, fatal_handler);
	else if (is(action, "notify") && o->notify) o->notify(r->data, NULL, 0, o->notify_data);
	else if (is(action, "log") && (file = fopen(r->data, "a"))) fprintf(file, "%s 0x%04lX\n", call, param), fclose(file);
}

static struct reply obey(void *handle, const char *call, unsigned long param, int reading) {
	struct reply reply = {0};
	object *o = handle, *owners[] = {&driver, o->platform, o->device};
	for (int i = 0; i < 3 && owners[i]; i++) {
		for (const struct rule *r = owners[i]->rules; r < owners[i]->rules + owners[i]->rule_count; r++) {
			if (r->param && r->param != param) continue;
			int named = is(r->call, call) || (is(r->call, "*") && strncmp(call, "cl", 2) == 0);
			if (named && holds(r->condition, r->subject, reading)) act(r, o, call, param, &reply);
		}
	}
	return reply;
}

/* Each entry point starts with one of these, and returns if a rule says so. */
#define ENTER(o) do { struct reply r = obey(o, __func__, 0, 0); if (r.returns) return r.code; } while (0)
#define ENTER_CREATE(o) do { struct reply r = obey(o, __func__, 0, 0); if (err) *err = r.code; if (r.returns) return NULL; } while (0)

/* ---- Queries ---- */

#define QUERY cl_uint param, size_t capacity, void *value, size_t *size_ret
#define ANSWER(o, data, size) answer(o, __func__, data, size, param, capacity, value, size_ret)

/* Gives the configured answer, or else data, or else refuses. */
static cl_int answer(void *handle, const char *call, const void *data, size_t size, QUERY) {
	struct reply reply = obey(handle, call, param, value != NULL);
	if (reply.returns) return reply.code;
	const struct rule *r = reply.answer;
	void *pointers[r && !is(r->action, "bytes") ? r->size + 1 : 1];
	size_t n = 0;
	if (r && is(r->action, "strings"))
		for (char *s = r->data; s < r->data + r->size; s += strlen(s) + 1) pointers[n++] = s;
	if (r && is(r->action, "handles"))
		for (object *p = O(handle)->platform; n < r->size / 4; n++) {
			int32_t index = ((int32_t *)r->data)[n];
			pointers[n] = index < 0 ? p : p->members[index];
		}
	if (r && is(r->action, "bytes")) data = r->data, size = r->size;
	else if (r) data = pointers, size = n * sizeof *pointers;
	if (!data || (value && capacity < size)) return CL_INVALID_VALUE;
	if (value && !reply.unwritten) memcpy(value, data, size);
	if (size_ret && !reply.sizeless) *size_ret = reply.restated ? reply.stated : size;
	return CL_SUCCESS;
}

cl_int CL_API_CALL clGetPlatformInfo(cl_platform_id p, QUERY) { return ANSWER(p ? O(p) : driver.members[0], NULL, 0); }
cl_int CL_API_CALL clGetDeviceInfo(cl_device_id d, QUERY) { return ANSWER(d, NULL, 0); }
cl_int CL_API_CALL clGetProgramInfo(cl_program p, QUERY) { return ANSWER(p, NULL, 0); }
cl_int CL_API_CALL clGetEventInfo(cl_event e, QUERY) { return ANSWER(e, NULL, 0); }
cl_int CL_API_CALL clGetKernelInfo(cl_kernel k, QUERY) { return ANSWER(k, NULL, 0); }
cl_int CL_API_CALL clGetProgramBuildInfo(cl_program p, cl_device_id d, QUERY) { return ANSWER(d, "", 1); }
cl_int CL_API_CALL clGetKernelWorkGroupInfo(cl_kernel k, cl_device_id d, QUERY) { return ANSWER(d ? O(d) : O(k), NULL, 0); }

cl_int CL_API_CALL clGetContextInfo(cl_context c, QUERY) {
	switch (param) {
	case CL_CONTEXT_REFERENCE_COUNT: return ANSWER(c, &O(c)->references, sizeof(cl_uint));
	case CL_CONTEXT_NUM_DEVICES: return ANSWER(c, &O(c)->member_count, sizeof(cl_uint));
	case CL_CONTEXT_DEVICES: return ANSWER(c, O(c)->members, O(c)->member_count * sizeof(void *));
	case CL_CONTEXT_PROPERTIES: return ANSWER(c, O(c)->bytes, O(c)->size);
	}
	return ANSWER(c, NULL, 0);
}

static cl_int list(const void *items, cl_uint count, size_t item_size, cl_uint capacity, void *out, cl_uint *count_ret) {
	if (out && capacity == 0) return CL_INVALID_VALUE;
	if (out) memcpy(out, items, (capacity < count ? capacity : count) * item_size);
	if (count_ret) *count_ret = count;
	return CL_SUCCESS;
}

cl_int CL_API_CALL clGetSupportedImageFormats(cl_context c, cl_mem_flags flags, cl_mem_object_type type, cl_uint capacity, cl_image_format *out, cl_uint *count) {
	struct reply r = obey(c, __func__, flags << 16 | type, out != NULL);
	if (r.returns) return r.code;
	cl_uint n = r.answer ? r.answer->size / sizeof *out : 0;
	cl_int code = list(r.answer ? r.answer->data : "", n, sizeof *out, capacity, out, count);
	if (count && r.restated) *count = r.stated;
	return code;
}

/* ---- Platforms, devices and contexts ---- */

static cl_int list_platforms(const char *call, cl_uint capacity, cl_platform_id *out, cl_uint *count) {
	struct reply r = obey(&driver, call, 0, out != NULL);
	if (r.returns) return r.code;
	object *visible[driver.member_count + 1];
	cl_uint n = 0;
	for (cl_uint i = 0; i < driver.member_count; i++) {
		struct reply listed = obey(driver.members[i], "list", 0, 0);
		if (!listed.hidden) visible[n++] = listed.returns ? NULL : driver.members[i];
	}
	cl_int code = list(visible, n, sizeof *out, capacity, out, count);
	if (count && r.restated) *count = r.stated;
	return n ? code : CL_PLATFORM_NOT_FOUND_KHR;
}

cl_int CL_API_CALL clIcdGetPlatformIDsKHR(cl_uint n, cl_platform_id *out, cl_uint *count) { return list_platforms(__func__, n, out, count); }
cl_int CL_API_CALL clGetPlatformIDs(cl_uint n, cl_platform_id *out, cl_uint *count) { return list_platforms(__func__, n, out, count); }

static cl_uint find_devices(object *platform, cl_device_type type, object **found) {
	cl_uint n = 0;
	for (cl_uint i = 0; i < platform->member_count; i++) {
		object *d = platform->members[i];
		int wanted = type == CL_DEVICE_TYPE_DEFAULT ? n == 0 : (d->type & type) != 0;
		if (wanted && !obey(d, "list", 0, 0).hidden) found[n++] = d;
	}
	return n;
}

cl_int CL_API_CALL clGetDeviceIDs(cl_platform_id p, cl_device_type type, cl_uint capacity, cl_device_id *out, cl_uint *count) {
	struct reply r = obey(p, __func__, 0, out != NULL);
	if (r.returns) return r.code;
	object *found[O(p)->member_count + 1];
	cl_uint n = find_devices(O(p), type, found);
	cl_int code = list(found, n, sizeof *out, capacity, out, count);
	if (count && r.restated) *count = r.stated;
	return n ? code : CL_DEVICE_NOT_FOUND;
}

static cl_context new_context(const char *call, const cl_context_properties *properties, cl_uint n, object **devices, context_callback notify, void *data, cl_int *err) {
	object *c = create(devices[0]);
	c->notify = notify, c->notify_data = data;
	for (cl_uint i = 0; i < n; i++) add_member(c, devices[i]);
	size_t words = 0;
	while (properties && properties[words]) words += 2;
	c->size = properties ? (words + 1) * sizeof *properties : 0;
	c->bytes = memcpy(malloc(c->size + 1), properties ? (const void *)properties : "", c->size);
	struct reply r = obey(c, call, 0, 0);
	if (err) *err = r.code;
	return r.returns ? NULL : (cl_context)c;
}

cl_context CL_API_CALL clCreateContext(const cl_context_properties *properties, cl_uint n, const cl_device_id *devices, context_callback notify, void *data, cl_int *err) {
	return new_context(__func__, properties, n, (object **)devices, notify, data, err);
}

cl_context CL_API_CALL clCreateContextFromType(const cl_context_properties *properties, cl_device_type type, context_callback notify, void *data, cl_int *err) {
	object *platform = driver.members[0];
	for (const cl_context_properties *p = properties; p && p[0]; p += 2)
		if (p[0] == CL_CONTEXT_PLATFORM) platform = O(p[1]);
	object *found[platform->member_count + 1];
	cl_uint n = find_devices(platform, type, found);
	if (n) return new_context(__func__, properties, n, found, notify, data, err);
	if (err) *err = CL_DEVICE_NOT_FOUND;
	return NULL;
}

/* ---- Programs, buffers and the one kernel ---- */

#define CREATES(type, name, parent, ...) type CL_API_CALL name(__VA_ARGS__, cl_int *err) { ENTER_CREATE(parent); return (type)create(O(parent)); }
CREATES(cl_command_queue, clCreateCommandQueue, c, cl_context c, cl_device_id d, cl_command_queue_properties properties)
CREATES(cl_command_queue, clCreateCommandQueueWithProperties, c, cl_context c, cl_device_id d, const cl_queue_properties *properties)
CREATES(cl_program, clCreateProgramWithSource, c, cl_context c, cl_uint n, const char **sources, const size_t *lengths)
CREATES(cl_kernel, clCreateKernel, p, cl_program p, const char *name)

static cl_int release(object *o) {
	if (--o->references == 0) free(o->members), free(o->bytes), free(o);
	return CL_SUCCESS;
}

#define COUNTED(type, Name) \
	cl_int CL_API_CALL clRetain##Name(type o) { ENTER(o); O(o)->references++; return CL_SUCCESS; } \
	cl_int CL_API_CALL clRelease##Name(type o) { ENTER(o); return release(O(o)); }
COUNTED(cl_context, Context)
COUNTED(cl_command_queue, CommandQueue)
COUNTED(cl_mem, MemObject)
COUNTED(cl_program, Program)
COUNTED(cl_kernel, Kernel)
COUNTED(cl_event, Event)

#define SUCCEEDS(name, o, ...) cl_int CL_API_CALL name(__VA_ARGS__) { ENTER(o); return CL_SUCCESS; }
SUCCEEDS(clRetainDevice, d, cl_device_id d)
SUCCEEDS(clReleaseDevice, d, cl_device_id d)
SUCCEEDS(clFlush, q, cl_command_queue q)
SUCCEEDS(clFinish, q, cl_command_queue q)
SUCCEEDS(clWaitForEvents, events[0], cl_uint n, const cl_event *events)
SUCCEEDS(clUnloadPlatformCompiler, p, cl_platform_id p)

cl_int CL_API_CALL clBuildProgram(cl_program p, cl_uint n, const cl_device_id *devices, const char *options, void(CL_CALLBACK *done)(cl_program, void *), void *data) {
	ENTER(p);
	if (done) done(p, data);
	return CL_SUCCESS;
}

cl_mem CL_API_CALL clCreateBuffer(cl_context c, cl_mem_flags flags, size_t size, void *host, cl_int *err) {
	ENTER_CREATE(c);
	object *m = create(O(c));
	m->bytes = calloc(1, m->size = size);
	if (host) memcpy(m->bytes, host, size);
	return (cl_mem)m;
}

#define WAITS cl_uint wait_count, const cl_event *wait_list, cl_event *event

static cl_int complete(cl_command_queue q, cl_event *event) {
	if (event) *event = (cl_event)create(O(q));
	return CL_SUCCESS;
}

cl_int CL_API_CALL clEnqueueReadBuffer(cl_command_queue q, cl_mem m, cl_bool blocking, size_t offset, size_t size, void *host, WAITS) {
	ENTER(q);
	memcpy(host, O(m)->bytes + offset, size);
	return complete(q, event);
}

cl_int CL_API_CALL clEnqueueWriteBuffer(cl_command_queue q, cl_mem m, cl_bool blocking, size_t offset, size_t size, const void *host, WAITS) {
	ENTER(q);
	memcpy(O(m)->bytes + offset, host, size);
	return complete(q, event);
}

void *CL_API_CALL clEnqueueMapBuffer(cl_command_queue q, cl_mem m, cl_bool blocking, cl_map_flags flags, size_t offset, size_t size, WAITS, cl_int *err) {
	ENTER_CREATE(q);
	complete(q, event);
	return O(m)->bytes + offset;
}

cl_int CL_API_CALL clEnqueueUnmapMemObject(cl_command_queue q, cl_mem m, void *mapped, WAITS) {
	ENTER(q);
	return complete(q, event);
}

cl_int CL_API_CALL clEnqueueMarker(cl_command_queue q, cl_event *event) {
	ENTER(q);
	return complete(q, event);
}

cl_int CL_API_CALL clEnqueueMarkerWithWaitList(cl_command_queue q, WAITS) {
	ENTER(q);
	return complete(q, event);
}

cl_int CL_API_CALL clSetKernelArg(cl_kernel k, cl_uint index, size_t size, const void *value) {
	ENTER(k);
	if (index == 0 && size == sizeof(cl_mem) && value) O(k)->member_count = 0, add_member(O(k), *(object **)value);
	return CL_SUCCESS;
}

/* Whatever its source, a kernel computes what a probe's trial expects. */
cl_int CL_API_CALL clEnqueueNDRangeKernel(cl_command_queue q, cl_kernel k, cl_uint dimensions, const size_t *offset, const size_t *global, const size_t *local, WAITS) {
	ENTER(q);
	object *m = O(k)->member_count ? O(k)->members[0] : NULL;
	for (cl_uint i = 0; m && i < global[0] && i < m->size / sizeof i; i++) ((cl_uint *)m->bytes)[i] = 3 * i + 1;
	return complete(q, event);
}

cl_int CL_API_CALL clGetKernelSuggestedLocalWorkSize(cl_command_queue q, cl_kernel k, cl_uint dimensions, const size_t *offset, const size_t *global, size_t *local) {
	ENTER(q);
	while (dimensions--) local[dimensions] = 1;
	return CL_SUCCESS;
}

/* ---- The handshake ---- */

#define IN_TABLE(X) \
	X(clGetPlatformIDs) X(clGetPlatformInfo) X(clGetDeviceIDs) X(clGetDeviceInfo) X(clRetainDevice) X(clReleaseDevice) \
	X(clCreateContext) X(clCreateContextFromType) X(clRetainContext) X(clReleaseContext) X(clGetContextInfo) \
	X(clCreateCommandQueue) X(clCreateCommandQueueWithProperties) X(clRetainCommandQueue) X(clReleaseCommandQueue) \
	X(clCreateBuffer) X(clRetainMemObject) X(clReleaseMemObject) X(clGetSupportedImageFormats) \
	X(clCreateProgramWithSource) X(clRetainProgram) X(clReleaseProgram) X(clBuildProgram) X(clUnloadPlatformCompiler) \
	X(clGetProgramInfo) X(clGetProgramBuildInfo) X(clCreateKernel) X(clRetainKernel) X(clReleaseKernel) \
	X(clSetKernelArg) X(clGetKernelInfo) X(clGetKernelWorkGroupInfo) X(clWaitForEvents) X(clRetainEvent) X(clReleaseEvent) \
	X(clFlush) X(clFinish) X(clEnqueueReadBuffer) X(clEnqueueWriteBuffer) X(clEnqueueNDRangeKernel) \
	X(clEnqueueMapBuffer) X(clEnqueueUnmapMemObject) X(clEnqueueMarker) X(clEnqueueMarkerWithWaitList) X(clGetEventInfo) \
	X(clGetExtensionFunctionAddress) X(clGetExtensionFunctionAddressForPlatform)

/* A test may append C of its own that defines these two. */
#ifdef EXTENDED
static void extend_table(cl_icd_dispatch *table);
static void *extend_lookup(const char *name);
#else
static void extend_table(cl_icd_dispatch *table) {}
static void *extend_lookup(const char *name) { return NULL; }
#endif

cl_int CL_API_CALL clIcdSetPlatformDispatchDataKHR(cl_platform_id p, void *data) {
	ENTER(p);
	O(p)->dispatch_data = data;
	for (cl_uint i = 0; i < O(p)->member_count; i++) O(p)->members[i]->dispatch_data = data;
	return CL_SUCCESS;
}

void *CL_API_CALL clIcdGetFunctionAddressForPlatformKHR(cl_platform_id p, const char *name);

static void *lookup(object *o, const char *call, const char *name) {
	char withheld[128];
	snprintf(withheld, sizeof withheld, "lookup:%s", name);
	if (obey(o, call, 0, 0).returns || obey(o, withheld, 0, 0).hidden) return NULL;
	if (extend_lookup(name)) return extend_lookup(name);
#define FIND(function) if (is(name, #function)) return function;
	IN_TABLE(FIND)
	FIND(clGetKernelSuggestedLocalWorkSize)
	FIND(clIcdGetPlatformIDsKHR)
	FIND(clIcdGetFunctionAddressForPlatformKHR)
	FIND(clIcdSetPlatformDispatchDataKHR)
	return NULL;
}

void *CL_API_CALL clGetExtensionFunctionAddress(const char *name) { return lookup(&driver, __func__, name); }
void *CL_API_CALL clGetExtensionFunctionAddressForPlatform(cl_platform_id p, const char *name) { return lookup(O(p), __func__, name); }
void *CL_API_CALL clIcdGetFunctionAddressForPlatformKHR(cl_platform_id p, const char *name) { return lookup(O(p), __func__, name); }

/* ---- Loading ---- */

/* Makes a platform whose table ends at a page that cannot be read. Each byte
 * of the layout is a slot: 'f' for the function, '0' for NULL, 't' for the tag. */
static object *new_platform(const char *layout, size_t length) {
	object *p = create(&driver);
	p->platform = p;
	p->table = length ? (void **)guard_page() - length : NULL;
	for (size_t i = 0; i < length; i++) p->table[i] = layout[i] == 'f' ? dispatch.slot[i] : layout[i] == 't' ? ICD2_TAG : NULL;
	add_member(&driver, p);
	return p;
}

static char *field(char **cursor) {
	char *start = *cursor;
	*cursor += strcspn(start, " \n");
	*(*cursor)++ = 0;
	return start;
}

static int nibble(char c) { return c <= '9' ? c - '0' : c - 'a' + 10; }

static char *unhex(const char *hex, size_t *size) {
	*size = strlen(hex) / 2;
	char *bytes = calloc(1, *size + 2);
	for (size_t i = 0; i < *size; i++) bytes[i] = nibble(hex[2 * i]) << 4 | nibble(hex[2 * i + 1]);
	return bytes;
}

__attribute__((constructor)) static void load(void) {
#define FILL(function) dispatch.named.function = function;
	IN_TABLE(FILL)
	dispatch.slot[SUGGESTED_LOCAL_WORK_SIZE] = clGetKernelSuggestedLocalWorkSize;
	extend_table(&dispatch.named);

	FILE *file = open_configuration();
	if (!file) fputs("fake driver: no .conf file beside the library\n", stderr), abort();
	fseek(file, 0, SEEK_END);
	size_t length = ftell(file);
	rewind(file);
	char *text = calloc(1, length + 1);
	length = fread(text, 1, length, file);
	fclose(file);

	for (object *owner = &driver; *text;) {
		struct rule r;
		r.call = field(&text);
		r.param = strtoul(field(&text), NULL, 10);
		r.condition = field(&text);
		r.subject = unhex(field(&text), &r.size);
		r.action = field(&text);
		r.number = strtoll(field(&text), NULL, 10);
		r.data = unhex(field(&text), &r.size);
		if (is(r.action, "platform")) {
			owner = new_platform(r.data, r.size);
		} else if (is(r.action, "device")) {
			owner = create(owner->platform);
			owner->device = owner, owner->type = r.number;
			add_member(owner->platform, owner);
		} else {
			if (owner->rule_count % 256 == 0) owner->rules = realloc(owner->rules, (owner->rule_count + 256) * sizeof r);
			owner->rules[owner->rule_count++] = r;
		}
	}
	obey(&driver, "load", 0, 0);
}

__attribute__((destructor)) static void unload(void) { obey(&driver, "exit", 0, 0); }
