package kernel

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

// backends lists what this processor can run, fastest first.
func backends() []*backend {
	neon := &backend{
		name:       "neon",
		tileRows:   8,
		tileCols:   8,
		tile:       tileNEON,
		transpose8: transpose8NEON,
		spread:     spreadNEON,
		int8:       int8Loops{tile: tileInt8NEON, minMax: minMaxNEON, round: roundNEON, lowest: -128},
		vector: vectorLoops{
			add: addNEON, mul: mulNEON, mulAdd: mulAddNEON, axpy: axpyNEON, affine: affineNEON,
			sum: sumNEON, dot: dotNEON, max: maxNEON, exp: expNEON,
			gelu: geluNEON, geluGrad: geluGradNEON, adamW: adamWNEON, dropout: dropoutNEON,
		},
	}
	// Every arm64 Mac has the dot product, whether or not its macOS says so.
	if !cpu.ARM64.HasASIMDDP && runtime.GOOS != "darwin" {
		return []*backend{neon, portable}
	}
	dotProd := *neon
	dotProd.name, dotProd.int8.tile = "neon-dotprod", tileSDOT
	return []*backend{&dotProd, neon, portable}
}

func tileNEON(k int, a []float32, aRow, aCol int, b, base []float32, baseRow int, c []float32, cRow int)
func tileInt8NEON(k int, a []float32, aRow, aCol int, b, base []float32, baseRow int, c []float32, cRow int)
func tileSDOT(k int, a []float32, aRow, aCol int, b, base []float32, baseRow int, c []float32, cRow int)

func minMaxNEON(x []float32) (lo, hi float32)
func roundNEON(codes []byte, x []float32, a, b float32)

func transpose8NEON(dst []float32, dstRow int, src []float32, srcRow, n int)
func spreadNEON(dst, src []float32, srcRow, rows, width, panels int)

func addNEON(dst, a, b []float32)
func mulNEON(dst, a, b []float32)
func mulAddNEON(dst, a, b, c []float32)
func axpyNEON(y, x []float32, a float32)
func affineNEON(dst, x []float32, a, b float32)
func sumNEON(x []float32) float32
func dotNEON(a, b []float32) float32
func maxNEON(x []float32) float32
func expNEON(x []float32, a, b float32) float32
func geluNEON(dst, x []float32)
func geluGradNEON(dx, dy, x []float32)
func adamWNEON(w, g, m, v []float32, s *AdamWStep)
func dropoutNEON(dst, x []float32, first, key, threshold uint32, scale float32)
