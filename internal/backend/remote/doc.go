// Package remote is the backend whose driver runs in a worker process, so that
// nothing a driver or a kernel does can end the program.
//
// The two processes share one file. It begins with two rings of bytes, one for
// each direction, and the rest is staging memory, which the worker page-locks. So an
// ordinary slice reaches a discrete GPU with no more copies than in one process.
//
// A message is a command, a completion, or a call and its reply. The parent does
// not wait for the worker to take a command. If the driver then refuses it, it
// counts as a command that failed. Only the first launch of each shape waits for
// the driver's answer, since that is the refusal that a program can cause.
//
// Each side polls its ring. A worker with nothing to do sleeps until the parent
// rings its bell, which is a byte on its standard input. The parent needs no bell:
// it polls while somebody waits.
//
// A driver can scribble anywhere in its process. So the parent copies what it
// reads before it looks at it, and whatever makes no sense loses the device.
package remote
