package chronology

import "testing"

func TestABoundedMapStartsAfresh(t *testing.T) {
	var b bounded[int, string]
	for _, key := range []int{1, 2, 2} {
		b.put(key, "kept", 2)
	}
	if got, _ := b.get(1); got != "kept" {
		t.Error("a key that it had pushed out another")
	}
	if b.put(3, "kept", 2); len(b.items) != 1 {
		t.Errorf("it holds %v", b.items)
	}
}
