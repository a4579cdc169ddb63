package snapshot

import (
	"iter"
	"maps"
	"slices"

	"clq.example/clq.git/info"
)

// An Answer is what became of one query.
type Answer struct {
	Outcome Outcome
	Data    []byte // if it was answered, in the snapshot's ABI
}

// Answers is the recorded answers of one object. It is an [info.Object].
type Answers[O any] struct {
	source  info.Source
	byParam map[uint32]Answer
}

// Answer returns what became of the query with the value param.
func (a *Answers[O]) Answer(param uint32) Answer { return a.byParam[param] }

// All yields the queries that were asked, in the order of their values.
func (a *Answers[O]) All() iter.Seq2[uint32, Answer] {
	return func(yield func(uint32, Answer) bool) {
		for _, param := range slices.Sorted(maps.Keys(a.byParam)) {
			if !yield(param, a.byParam[param]) {
				return
			}
		}
	}
}

// Set records what became of the query with the value param.
func (a *Answers[O]) Set(param uint32, answer Answer) {
	if answer.Outcome.State == NotAsked {
		delete(a.byParam, param)
		return
	}
	if a.byParam == nil {
		a.byParam = make(map[uint32]Answer)
	}
	a.byParam[param] = answer
}

// Put records value, which is as [info.Query.Encode] takes it, as the answer to q.
func (a *Answers[O]) Put(q *info.Query, value any) error {
	data, err := q.Encode(value, a.source.ABI)
	if err == nil {
		a.Set(q.Param, Answer{Outcome{State: Answered}, data})
	}
	return err
}

// Ask implements [info.Object].
func (a *Answers[O]) Ask(r info.Request[O], _ []byte) ([]byte, error) {
	answer := a.byParam[r.Param]
	return answer.Data, answer.Outcome.Err()
}

// Source implements [info.Object].
func (a *Answers[O]) Source() *info.Source { return &a.source }
