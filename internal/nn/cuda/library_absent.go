//go:build !(cuda && linux)

package cuda

// Loading a library would keep the program from being static.
const errAbsent = Error("this build cannot use one: on Linux, build with 'go build -tags cuda ./cmd/thence'")

func (l *library) open() { panic(errAbsent) }

func (l *library) status(string, ...uintptr) int32 { panic(errAbsent) }
