package journeyfmt_test

import (
	"fmt"

	"github.com/jr-runner/jr/journeyfmt"
)

func ExampleParse() {
	j, err := journeyfmt.Parse("shop.journey", []byte("open /\nfind role button --name 'Add to cart'\n"))
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, step := range j.Steps {
		switch c := step.Command.(type) {
		case journeyfmt.Open:
			fmt.Println(step.Line, "opens", c.URL)
		case journeyfmt.Act:
			fmt.Println(step.Line, c.Action, "on", c.Target)
		}
	}
	// Output:
	// 1 opens /
	// 2 click on find role button --name "Add to cart"
}

func ExampleErrors() {
	_, err := journeyfmt.Parse("shop.journey", []byte("open /\nclik #add\n"))
	fmt.Println(err)
	// Output:
	// shop.journey:2:1: unknown command "clik"; did you mean "click"?
	//     clik #add
	//     ^^^^
}
