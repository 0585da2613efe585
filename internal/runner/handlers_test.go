package runner

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// commandTypes reads the language's source, since a program cannot list the types that implement an interface.
func commandTypes(t *testing.T) (names []string) {
	t.Helper()
	paths, err := filepath.Glob("../../journeyfmt/*.go")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range file.Decls {
			if method, ok := declaration.(*ast.FuncDecl); ok && method.Recv != nil && method.Name.Name == "kind" {
				names = append(names, method.Recv.List[0].Type.(*ast.Ident).Name)
			}
		}
	}
	slices.Sort(names)
	return names
}

func TestEveryCommandHasAHandler(t *testing.T) {
	var handled []string
	for command := range handlers {
		handled = append(handled, command.Name())
	}
	slices.Sort(handled)
	if diff := cmp.Diff(commandTypes(t), handled); diff != "" {
		t.Errorf("the commands of journeyfmt (-) and the table in handlers.go (+) differ:\n%s", diff)
	}
}
