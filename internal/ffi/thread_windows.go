package ffi

import "golang.org/x/sys/windows"

// runThread calls start(arg) on a thread with a big stack, and waits for it.
func runThread(start, arg uintptr) error {
	const stackSizeIsReservation = 0x10000
	createThread := windows.NewLazySystemDLL("kernel32.dll").NewProc("CreateThread")
	thread, _, err := createThread.Call(0, bigStack, start, arg, stackSizeIsReservation, 0)
	if thread == 0 {
		return err
	}
	defer func() { _ = windows.CloseHandle(windows.Handle(thread)) }()
	_, err = windows.WaitForSingleObject(windows.Handle(thread), windows.INFINITE)
	return err
}
