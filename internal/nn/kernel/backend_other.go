//go:build !amd64

package kernel

func backends() []*backend { return []*backend{portable} }
