package scripts

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/testscript"
)

// checkJSON is the json command. Negated, it still wants valid JSON.
func checkJSON(ts *testscript.TestScript, negated bool, args []string) {
	if len(args) < 1 || len(args) > 3 {
		ts.Fatalf("usage: json FILE [PATH [VALUE]]")
	}
	got, err := parseJSON(ts.ReadFile(args[0]))
	ts.Check(err)
	if len(args) > 1 {
		got, err = walk(got, args[1])
	}
	if len(args) > 2 && err == nil {
		want, notJSON := parseJSON(args[2])
		if notJSON != nil {
			want = args[2]
		}
		if !reflect.DeepEqual(got, want) {
			err = fmt.Errorf("%s is the %T %v, want the %T %v", args[1], got, got, want, want)
		}
	}
	if !negated {
		ts.Check(err)
	} else if err == nil {
		ts.Fatalf("unexpectedly found %v", got)
	}
}

// parseJSON keeps numbers exact, and rejects what json.Unmarshal would forgive.
func parseJSON(text string) (any, error) {
	if !utf8.ValidString(text) {
		return nil, errors.New("the JSON is not UTF-8")
	}
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	return parseValue(decoder)
}

func parseValue(decoder *json.Decoder) (any, error) {
	open, err := decoder.Token()
	if open != json.Delim('[') && open != json.Delim('{') {
		return open, err
	}
	items := []any{}
	for decoder.More() {
		item, err := parseValue(decoder)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	if _, err := decoder.Token(); err != nil || open == json.Delim('[') {
		return items, err
	}
	object := map[string]any{}
	for ; len(items) > 0; items = items[2:] {
		key := items[0].(string)
		if _, repeated := object[key]; repeated {
			return nil, fmt.Errorf("the JSON repeats the key %q", key)
		}
		object[key] = items[1]
	}
	return object, nil
}

func walk(value any, path string) (any, error) {
	for step := range strings.SplitSeq(path, ".") {
		array, isArray := value.([]any)
		object, isObject := value.(map[string]any)
		member, isKey := object[step]
		index, err := strconv.Atoi(step)
		switch {
		case step == "#" && (isArray || isObject):
			value = json.Number(strconv.Itoa(len(array) + len(object)))
		case isKey:
			value = member
		case err == nil && index >= 0 && index < len(array):
			value = array[index]
		default:
			return nil, fmt.Errorf("the JSON has no %q on the way to %s", step, path)
		}
	}
	return value, nil
}
