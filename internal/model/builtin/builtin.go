// Package builtin holds the model that is compiled into Thence. README.md
// beside this file is its model card.
package builtin

import (
	"embed"
	"fmt"
	"sync"

	"thence/internal/model"
)

//go:embed files
var files embed.FS

// Or returns the model in the folder dir or, if dir is empty, the built-in one.
func Or(dir string) (*model.Model, error) {
	if dir == "" {
		return load()
	}
	return model.LoadDir(dir)
}

var load = sync.OnceValues(func() (*model.Model, error) {
	m, err := model.Load(func(name string) ([]byte, error) { return files.ReadFile("files/" + name) })
	if err != nil {
		return nil, fmt.Errorf("built-in model: %w", err)
	}
	return m, nil
})
