// Package preview reads the values that WebKit's inspector and Chromium's DevTools attach to console messages.
package preview

import (
	"cmp"
	"encoding/json"

	"github.com/jr-runner/jr/bidi"
)

// Object is a remote object, with the first of its members.
type Object struct {
	Type, Subtype, Description string
	Value                      json.RawMessage
	Preview                    *struct {
		Overflow   bool
		Properties []struct{ Name, Type, Subtype, Value string }
	}
}

// BiDi converts to BiDi's serialisation, one level deep, which is all that a preview holds.
func (o Object) BiDi() bidi.Value {
	value := bidi.Value{Type: cmp.Or(o.Subtype, o.Type), Value: o.Value}
	if o.Type == "number" && (o.Value == nil || string(o.Value) == "null") {
		value.Value = bidi.String(o.Description).Value
	}
	if o.Preview == nil || value.Type != "object" && value.Type != "array" {
		return value
	}
	items := []any{}
	for _, property := range o.Preview.Properties {
		member := bidi.Value{Type: cmp.Or(property.Subtype, property.Type), Value: bidi.String(property.Value).Value}
		if value.Type == "array" {
			items = append(items, member)
		} else {
			items = append(items, []any{property.Name, member})
		}
	}
	if o.Preview.Overflow {
		items = append(items, nil)
	}
	value.Value, _ = json.Marshal(items)
	return value
}
