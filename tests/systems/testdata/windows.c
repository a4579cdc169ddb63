/* Stands in for cfgmgr32, gdi32, dxgi and kernel32's package functions, on a
 * machine that Wine cannot be. Wherever mingw declares a function, a constant
 * or a structure, this file uses that declaration, and so checks ours. */
#define _CFGMGR32_
#define CINTERFACE
#define CreateDXGIFactory declared_CreateDXGIFactory
#include <windows.h>
#include <initguid.h>
#include <cfgmgr32.h>
#include <dxgi.h>
#include <wchar.h>
#undef CreateDXGIFactory

#define EXPORT __declspec(dllexport)
#define COUNT(array) (sizeof(array) / sizeof *(array))
#define DISPLAY L"{4d36e968-e325-11ce-bfc1-08002be10318}"
#define COMPONENT L"{5C4C3332-344D-483C-8739-259E934C9CC8}"
#define MONITOR L"{4d36e96e-e325-11ce-bfc1-08002be10318}"

/* Device Manager. A device's number is its index. */
static const struct device {
	const wchar_t *id, *name, *class;
	DEVINST parent;
	ULONG status, problem;
	DWORD type;
	const wchar_t *driver;
} devices[] = {
	{L"ROOT", L"", L"", -1},
	{L"PCI\\VEN_10DE", L"Plain", DISPLAY, 0, 0, 0, REG_SZ, L"C:\\Caf\u00e9\\plain.dll\0"},
	{L"PCI\\VEN_1002", L"Multi", DISPLAY, 0, 0, 0, REG_MULTI_SZ, L"C:\\multi.dll\0"},
	{L"PCI\\VEN_8086", L"Parent", DISPLAY, 0},
	{L"DISPLAY\\0", L"", MONITOR, 3, 0, 0, REG_SZ, L"C:\\monitor.dll\0"},
	{L"SWD\\0", L"", COMPONENT, 3, DN_NEED_RESTART, 0, REG_SZ, L"C:\\pending.dll\0"},
	{L"SWD\\1", L"", COMPONENT, 3, 0, 0, REG_SZ, L"C:\\component.dll\0"},
	{L"PCI\\OFF", L"Off", DISPLAY, 0, DN_HAS_PROBLEM, CM_PROB_DISABLED, REG_SZ, L"C:\\off.dll\0"},
	{L"PCI\\NEW", L"New", DISPLAY, 0, DN_HAS_PROBLEM, CM_PROB_NEED_RESTART, REG_SZ, L"C:\\new.dll\0"},
	{L"PCI\\ODD", L"Odd", DISPLAY, 0, 0, CM_PROB_DISABLED, REG_BINARY, L"C:\\binary.dll\0"},
};

static ULONG list_devices(const wchar_t *class, wchar_t *list) {
	ULONG n = 0;
	for (size_t i = 0; i < COUNT(devices); i++)
		if (!_wcsicmp(devices[i].class, class)) {
			wcscpy(list + n, devices[i].id);
			n += wcslen(devices[i].id) + 1;
		}
	list[n] = 0;
	return n + 1;
}

#ifndef CM_GETIDLIST_FILTER_CLASS
#define CM_GETIDLIST_FILTER_PRESENT 0x100
#define CM_GETIDLIST_FILTER_CLASS 0x200
#endif

EXPORT CONFIGRET WINAPI CM_Get_Device_ID_List_SizeW(PULONG length, PCWSTR filter, ULONG flags) {
	static int calls;
	wchar_t list[256];
	if (flags != (CM_GETIDLIST_FILTER_CLASS | CM_GETIDLIST_FILTER_PRESENT)) return CR_INVALID_FLAG;
	*length = calls++ ? list_devices(filter, list) : 2; /* devices arrive after the first call */
	return CR_SUCCESS;
}

EXPORT CONFIGRET WINAPI CM_Get_Device_ID_ListW(PCWSTR filter, PWCHAR buffer, ULONG length, ULONG flags) {
	wchar_t list[256];
	if (length < list_devices(filter, list)) return CR_BUFFER_SMALL;
	list_devices(filter, buffer);
	return CR_SUCCESS;
}

EXPORT CONFIGRET WINAPI CM_Locate_DevNodeW(PDEVINST node, DEVINSTID_W id, ULONG flags) {
	for (*node = 0; *node < COUNT(devices); ++*node)
		if (!wcscmp(devices[*node].id, id)) return CR_SUCCESS;
	return CR_NO_SUCH_DEVNODE;
}

static CONFIGRET next_child(PDEVINST node, DEVINST parent, DEVINST after) {
	for (*node = after + 1; *node < COUNT(devices); ++*node)
		if (devices[*node].parent == parent) return CR_SUCCESS;
	return CR_NO_SUCH_DEVNODE;
}

EXPORT CONFIGRET WINAPI CM_Get_Child(PDEVINST child, DEVINST node, ULONG flags) { return next_child(child, node, 0); }

EXPORT CONFIGRET WINAPI CM_Get_Sibling(PDEVINST sibling, DEVINST node, ULONG flags) {
	return next_child(sibling, devices[node].parent, node);
}

EXPORT CONFIGRET WINAPI CM_Get_DevNode_Status(PULONG status, PULONG problem, DEVINST node, ULONG flags) {
	*status = devices[node].status;
	*problem = devices[node].problem;
	return CR_SUCCESS;
}

EXPORT CONFIGRET WINAPI CM_Get_DevNode_Registry_PropertyW(DEVINST node, ULONG property, PULONG type, PVOID buffer, PULONG size, ULONG flags) {
	const wchar_t *text = property == CM_DRP_CLASSGUID ? devices[node].class : property == CM_DRP_DEVICEDESC ? devices[node].name : NULL;
	if (!text) return CR_NO_SUCH_VALUE;
	if (*size < 2 * wcslen(text) + 2) return CR_BUFFER_SMALL;
	wcscpy(buffer, text);
	return CR_SUCCESS;
}

EXPORT CONFIGRET WINAPI CM_Open_DevNode_Key(DEVINST node, REGSAM access, ULONG profile, REGDISPOSITION disposition, PHKEY key, ULONG flags) {
	const struct device *d = &devices[node];
	wchar_t path[] = L"Software\\clq-test-device-0";
	if (access != KEY_QUERY_VALUE || disposition != RegDisposition_OpenExisting || flags != CM_REGISTRY_SOFTWARE) return CR_INVALID_FLAG;
	path[wcslen(path) - 1] += node;
	if (RegCreateKeyExW(HKEY_CURRENT_USER, path, 0, NULL, REG_OPTION_VOLATILE, KEY_ALL_ACCESS, NULL, key, NULL)) return CR_REGISTRY_ERROR;
	if (d->driver)
		RegSetValueExW(*key, L"OpenCLDriverName", 0, d->type, (const BYTE *)d->driver, 2 * (wcslen(d->driver) + 1 + (d->type == REG_MULTI_SZ)));
	return CR_SUCCESS;
}

/* The graphics kernel. mingw declares none of this, so the layouts are held to
 * the sizes and offsets of the Windows Driver Kit. */
struct adapter_info { UINT handle; LUID luid; ULONG sources; BOOL regions; };
struct adapter_list { ULONG count; struct adapter_info *adapters; };
struct adapter_query { UINT handle; int type; void *data; UINT size; };
struct registry_query {
	int key;
	UINT flags;
	WCHAR name[MAX_PATH];
	ULONG type, physical_adapter, output_size;
	int status;
	union { UINT64 qword; WCHAR text[1]; } output;
};
_Static_assert(sizeof(struct adapter_info) == 20, "D3DKMT_ADAPTERINFO");
_Static_assert(sizeof(struct registry_query) == 552 && offsetof(struct registry_query, output) == 544, "D3DDDI_QUERYREGISTRY_INFO");

static struct adapter { LUID luid; DWORD type; const wchar_t *driver; BOOL open; } adapters[] = {
	{{0x11, 0}, REG_SZ, L"C:\\integrated.dll"},
	{{0x22, 0}},
	{{0x33, 1}, REG_MULTI_SZ, L"C:\\discrete.dll"},
};

EXPORT void WINAPI D3DKMTSubmitPresentBltToHwQueue(void *unused) {}

EXPORT LONG WINAPI D3DKMTEnumAdapters2(struct adapter_list *list) {
	list->count = list->adapters ? COUNT(adapters) : 16; /* the first answer is only a bound */
	for (UINT i = 0; list->adapters && i < COUNT(adapters); i++) {
		list->adapters[i] = (struct adapter_info){100 + i, adapters[i].luid};
		adapters[i].open = TRUE;
	}
	return 0;
}

EXPORT LONG WINAPI D3DKMTQueryAdapterInfo(struct adapter_query *query) {
	struct registry_query *r = query->data;
	const struct adapter *a = &adapters[query->handle - 100];
	if (query->type != 48 || query->size < sizeof *r || r->key != 1 || r->flags != 1) return STATUS_INVALID_PARAMETER;
	if (!a->open || !a->driver || r->type != a->type || wcscmp(r->name, L"OpenCLDriverName")) return 0xC0000034;
	r->output_size = 2 * wcslen(a->driver) + 2;
	r->status = query->size < offsetof(struct registry_query, output) + r->output_size;
	if (!r->status) memcpy((char *)r + offsetof(struct registry_query, output), a->driver, r->output_size);
	return 0;
}

EXPORT LONG WINAPI D3DKMTCloseAdapter(UINT *handle) { return adapters[*handle - 100].open = FALSE; }

/* DXGI lists the same adapters backwards. */
static UINT current;
static int references;

static HRESULT WINAPI get_description(IDXGIAdapter *adapter, DXGI_ADAPTER_DESC *description) {
	*description = (DXGI_ADAPTER_DESC){.AdapterLuid = adapters[COUNT(adapters) - 1 - current].luid};
	return S_OK;
}

static ULONG WINAPI release_adapter(IDXGIAdapter *adapter) { return --references; }
static ULONG WINAPI release_factory(IDXGIFactory *factory) { return --references; }

static HRESULT WINAPI enumerate(IDXGIFactory *factory, UINT index, IDXGIAdapter **out) {
	static IDXGIAdapterVtbl methods = {.GetDesc = get_description, .Release = release_adapter};
	static IDXGIAdapter adapter = {&methods};
	if (index >= COUNT(adapters)) return DXGI_ERROR_NOT_FOUND;
	current = index;
	references++;
	*out = &adapter;
	return S_OK;
}

EXPORT HRESULT WINAPI CreateDXGIFactory(REFIID id, void **out) {
	static IDXGIFactoryVtbl methods = {.EnumAdapters = enumerate, .Release = release_factory};
	static IDXGIFactory factory = {&methods};
	if (!IsEqualIID(id, &IID_IDXGIFactory)) return E_NOINTERFACE;
	references++;
	*out = &factory;
	return S_OK;
}

/* App packages. */
static const wchar_t package[] = L"Microsoft.D3DMappingLayers_1.2.0.0_x64__8wekyb3d8bbwe";

EXPORT LONG WINAPI GetPackagesByPackageFamily(PCWSTR family, UINT32 *count, PWSTR *names, UINT32 *length, WCHAR *buffer) {
	BOOL fits = *count >= 1 && *length >= 3 + COUNT(package);
	*count = !wcscmp(family, L"Microsoft.D3DMappingLayers_8wekyb3d8bbwe");
	*length = 3 + COUNT(package);
	if (!fits) return ERROR_INSUFFICIENT_BUFFER;
	names[0] = wcscpy(buffer + 3, package); /* nothing promises that names start the buffer */
	return ERROR_SUCCESS;
}

EXPORT LONG WINAPI GetPackagePathByFullName(PCWSTR name, UINT32 *length, PWSTR path) {
	if (wcscmp(name, package)) return ERROR_NOT_FOUND;
	if (*length < 32) return ERROR_INSUFFICIENT_BUFFER;
	wcscpy(path, L"C:\\WindowsApps\\Layers");
	return ERROR_SUCCESS;
}

/* Leaks counts the adapters and objects that the caller has not given back. */
EXPORT int WINAPI Leaks(void) { return references + adapters[0].open + adapters[1].open + adapters[2].open; }
