//go:build !amd64 && !arm64

package kernel

func backends() []*backend { return []*backend{portable} }
