// Package engine orders a device's commands, moves its data, and decides when its
// memory is free. It calls no driver: all goes through a [backend.Device].
//
// # The rules
//
//  1. A command is plain data, numbered in its stream. A stream's progress is one
//     counter, ended. A block of memory remembers the stream and the number of its
//     last uses, and is reused or freed when the counters have passed them.
//     (stream.go, order.go)
//  2. One pure function, wayFor, chooses how a transfer goes: staged, mapped or
//     direct. Timing has no say. A read is a start and a wait. (way.go, transfer.go)
//  3. A failure sticks to its stream until [Event.Wait] has returned it, and
//     reaches the commands of other streams that depend on the failed work. Every
//     other wait consumes nothing. (failure.go)
//  4. A slice is an offset and a length in a block. Only a kernel's argument and
//     [Memory.Expose] need a sub-buffer, which we call a part. (memory.go, parts.go)
//  5. A new block gets its contents on the stream that first uses it. The pool has
//     size classes, and holds only idle blocks. A stream that keeps too many closed
//     blocks alive waits before it uses a new one. (heap.go, contents.go)
//  6. An event doubles the cost of a launch on NVIDIA. So a launch, a fill or a copy
//     has Signal only if somebody will wait for it, if it touches memory that several
//     streams have used, or if its failure would otherwise be lost. A transfer, and a
//     new block's contents, always have it. (order.go)
//  7. One goroutine at a time polls the driver, for all who wait. (wait.go)
//  8. The engine knows a device only by its [backend.Traits].
//
// # The life of a command
//
// submit gives a command its number, and the backend has it. Whoever cares about
// its end makes an [Event] for that number, which joins the stream's running list.
// When the backend reports the number, or a later one, the event gets its outcome
// and joins the engine's landing list. There the poller copies a read's data to
// the caller's slice. Then the event has ended, and lets go of what it held. So
// when an event has ended, so has every read that was started before it.
//
// Two more streams, uploads and downloads, take the copies that must not wait
// behind a kernel. All callers share them, so whoever queues a command there waits
// for that very command, and takes its failure.
//
// # The lock
//
// Engine.mu guards all state that changes, in the engine and in its streams,
// blocks and events, unless a field says otherwise. It is held for every call of
// Submit and Poll. An exported method takes it, and every other function
// expects it to be held, except those that say otherwise.
//
// A function that takes a [context.Context] may let go of the lock and take it
// again, so its caller must assume that anything has changed. No other function
// does, and the letting go is left to Engine.unlocked and Engine.awaitCalls.
//
// A driver may block in Submit until earlier commands have ended. So no command
// may wait for something that the engine has yet to do, such as a user event.
//
// A transfer can take several commands, with the lock let go between them. It
// claims its block, and meanwhile no other command can use that block.
//
// # What can wait
//
// A launch, a fill, a copy and a started transfer wait only for room, which means
// one of these:
//
//   - the stream is several hundred commands behind;
//   - the staging memory is full, and the stream holds some of it;
//   - the command uses a new block, and the stream keeps too many closed ones alive;
//   - another goroutine has claimed a block;
//   - a block has hundreds of closed parts, which go only when it is idle;
//   - the slice to write is one that a started read has yet to fill.
//
// # The caller's slices
//
// Once a wait has returned, even through its context, and once [Engine.Shutdown]
// has, nothing writes to the caller's slice. So the driver is given a slice only
// if it is page-locked, and a read into one begins only when nothing is left for
// it to wait for. All else is copied by Go, inside Engine.callerSlices.
//
// # Testing a change
//
// Package compute's model test runs on package simulated, which takes every
// liberty that OpenCL allows, and fails the test if the seam's contract is broken.
package engine
