package kernel

import (
	"math"

	"golang.org/x/sys/cpu"
)

// backends lists what this processor can run, fastest first.
func backends() []*backend {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return []*backend{portable}
	}
	avx2 := &backend{
		name:       "avx2",
		tileRows:   6,
		tileCols:   16,
		tile:       tileAVX2,
		transpose8: transpose8AVX2,
		spread:     spreadAVX2,
		int8:       int8Loops{tile: tileInt8AVX2, plan: planAVX2, minMax: minMaxAVX2, round: roundAVX2},
		vector: vectorLoops{
			add: addAVX2, mul: mulAVX2, mulAdd: mulAddAVX2, axpy: axpyAVX2, affine: affineAVX2,
			sum: sumAVX2, dot: dotAVX2, max: maxAVX2, exp: expAVX2,
			gelu: geluAVX2, geluGrad: geluGradAVX2, adamW: adamWAVX2, dropout: dropoutAVX2,
		},
	}
	if !cpu.X86.HasAVX512F || !cpu.X86.HasAVX512VNNI {
		return []*backend{avx2, portable}
	}
	avx512 := *avx2
	avx512.name, avx512.tileRows, avx512.tileCols, avx512.tile = "avx512", 8, 32, tileAVX512
	avx512.int8.tile, avx512.int8.plan = tileVNNI, nil
	// Intel's processors have the instruction too, but run it no faster than
	// float32; all of those that have it but Cooper Lake also have AMX.
	if cpu.X86.HasAVX512BF16 && !cpu.X86.HasAMXBF16 {
		avx512.half = &halfLoops{tile: tileBF16, narrow: narrowAVX512, spread: spreadPairsAVX2}
	}
	return []*backend{&avx512, avx2, portable}
}

// planAVX2 lists the steps that tileInt8AVX2 may take two at a time, and then the others.
// Adding two steps in 16 bits spares a quarter of the multiplications. It is exact
// where their weights are so small that no activations could overflow, as most are.
func planAVX2(plan, panel []float32, steps int) {
	const width, end = 16, -1
	singles := make([]int, 0, 64)
	add := func(offset int) { plan[0], plan = math.Float32frombits(uint32(offset)), plan[1:] }
	for step := 0; step < steps; step++ {
		if step+1 < steps && canPairAVX2((*[2 * width]float32)(panel[step*width:])) {
			add(4 * step)
			step++
		} else {
			singles = append(singles, step)
		}
	}
	add(end)
	for _, step := range singles {
		add(4 * step)
	}
	add(end)
}

func canPairAVX2(steps *[32]float32) bool

func tileAVX2(k int, a []float32, aRow, aCol int, b, base []float32, baseRow int, c []float32, cRow int)
func tileAVX512(k int, a []float32, aRow, aCol int, b, base []float32, baseRow int, c []float32, cRow int)
func tileBF16(k int, a []float32, aRow, aCol int, b, base []float32, baseRow int, c []float32, cRow int)
func tileInt8AVX2(k int, a []float32, aRow, aCol int, b, base []float32, baseRow int, c []float32, cRow int)
func tileVNNI(k int, a []float32, aRow, aCol int, b, base []float32, baseRow int, c []float32, cRow int)

func minMaxAVX2(x []float32) (lo, hi float32)
func roundAVX2(codes []byte, x []float32, a, b float32)

func transpose8AVX2(dst []float32, dstRow int, src []float32, srcRow, n int)
func narrowAVX512(dst, src []float32)
func spreadAVX2(dst, src []float32, srcRow, rows, width, panels int)
func spreadPairsAVX2(dst, src []float32, srcRow, rows, width, panels int)

func addAVX2(dst, a, b []float32)
func mulAVX2(dst, a, b []float32)
func mulAddAVX2(dst, a, b, c []float32)
func axpyAVX2(y, x []float32, a float32)
func affineAVX2(dst, x []float32, a, b float32)
func sumAVX2(x []float32) float32
func dotAVX2(a, b []float32) float32
func maxAVX2(x []float32) float32
func expAVX2(x []float32, a, b float32) float32
func geluAVX2(dst, x []float32)
func geluGradAVX2(dx, dy, x []float32)
func adamWAVX2(w, g, m, v []float32, s *AdamWStep)
func dropoutAVX2(dst, x []float32, first, key, threshold uint32, scale float32)
