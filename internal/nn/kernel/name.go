package kernel

// Name names the kernels that were chosen for this processor, such as "avx2".
func Name() string { return active.name }
