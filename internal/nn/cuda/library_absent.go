//go:build !(cuda && linux)

package cuda

// Loading a library would keep the program from being static.
const errAbsent = Error("this build cannot use one: on Linux, build with 'go build -tags cuda ./cmd/thence'")

type loaded struct{}

func (loaded) open() { panic(errAbsent) }

func (loaded) status(string, ...uintptr) int32 { panic(errAbsent) }
