package cuda

// releases returns the major releases of CUDA that can serve a card of the given
// compute capability under a driver of the given version, such as 12040 for 12.4.
// The best comes first. CUDA 13 needs its own driver, and dropped the cards before 7.5.
func releases(major, minor, driverVersion int32) []string {
	if driverVersion < 13000 || 10*major+minor < 75 {
		return []string{"12"}
	}
	return []string{"13", "12"}
}

// fileNames returns the names to try for a library. The last serves an installation that has no other.
func fileNames(library string, releases []string) (names []string) {
	for _, release := range releases {
		names = append(names, library+"."+release)
	}
	return append(names, library)
}
