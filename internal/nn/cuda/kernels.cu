// The twins of package kernel's loops, and of the loops in package nn.
// Matrices are row-major. A kernel with the argument "add" adds to its output
// if that is set, and else replaces it.

#define KERNEL extern "C" __global__ void
#define NEG_INF __int_as_float(0xff800000)

// Each shares out n values among all threads.
#define EACH(i, n) for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < (n); i += gridDim.x * blockDim.x)

// In a kernel of rows, a warp takes one row and its lanes share the columns.
#define ROW ((int)(blockIdx.x * blockDim.x + threadIdx.x) / 32)
#define LANE ((int)threadIdx.x % 32)
#define COLUMNS(j, n) for (int j = LANE; j < (n); j += 32)

__device__ void put(float* y, float value, int add) { *y = add ? *y + value : value; }

__device__ float warpSum(float v) {
  for (int d = 16; d > 0; d /= 2) v += __shfl_xor_sync(~0u, v, d);
  return v;
}

__device__ float warpMax(float v) {
  for (int d = 16; d > 0; d /= 2) v = fmaxf(v, __shfl_xor_sync(~0u, v, d));
  return v;
}

__device__ float rowDot(const float* a, const float* b, int n) {
  float sum = 0;
  COLUMNS(j, n) sum += a[j] * b[j];
  return warpSum(sum);
}

__device__ float logSumExp(const float* x, int n) {
  float top = NEG_INF, sum = 0;
  COLUMNS(j, n) top = fmaxf(top, x[j]);
  top = warpMax(top);
  COLUMNS(j, n) sum += expf(x[j] - top);
  return top + logf(warpSum(sum));
}

// Value by value. A kernel named for a slope takes dy in a, and x in b.

__device__ float normalCDF(float x) { return (1 + erff(x * 0.70710678f)) / 2; }
__device__ float logistic(float x) { return 1 / (1 + expf(-x)); }

__device__ bool dropped(unsigned position, unsigned key, float rate) {
  unsigned h = position * 0x85ebca6bu;
  h = (h ^ h >> 13 ^ key) * 0xc2b2ae35u;
  h = (h ^ h >> 16) * 0x85ebca6bu;
  return h >> 1 < (unsigned)(rate * 2147483648.f);
}

#define MAP(name, value)                                                                    \
  KERNEL name(float* y, const float* a, const float* b, int n, int add, float s, unsigned key) { \
    EACH(i, n) put(y + i, value, add);                                                      \
  }

MAP(times, a[i] * b[i])
MAP(timesFirst, a[i] * b[0])
MAP(scale, a[i] * s)
MAP(leaky, b[i] > 0 ? a[i] : a[i] * s)
MAP(dropout, dropped(i, key, s) ? 0 : a[i] / (1 - s))
MAP(gelu, a[i] * normalCDF(a[i]))
MAP(geluSlope, a[i] * (normalCDF(b[i]) + b[i] * expf(-b[i] * b[i] / 2) * 0.39894228f))
MAP(hyperbolic, tanhf(a[i]))
MAP(hyperbolicSlope, a[i] * (1 - tanhf(b[i]) * tanhf(b[i])))
MAP(sigmoid, logistic(a[i]))
MAP(sigmoidSlope, a[i] * logistic(b[i]) * (1 - logistic(b[i])))

// Rearranging.

KERNEL copyBlock(float* y, int yRow, const float* x, int xRow, int rows, int cols, int add) {
  EACH(i, rows * cols) put(y + i / cols * yRow + i % cols, x[i / cols * xRow + i % cols], add);
}

// A negative row gives -Inf.
KERNEL gather(float* y, const float* x, const int* from, int rows, int cols) {
  EACH(i, rows * cols) y[i] = from[i / cols] < 0 ? NEG_INF : x[from[i / cols] * cols + i % cols];
}

// Without weights they are 1, and without from edge e leaves row e. An edge
// into a negative row is passed over.
KERNEL sumEdges(float* y, const float* x, const float* weights, const int* from, const int* to, int edges, int cols) {
  EACH(i, edges * cols) {
    int e = i / cols, j = i % cols;
    if (to[e] >= 0) atomicAdd(y + to[e] * cols + j, (weights ? weights[e] : 1) * x[(from ? from[e] : e) * cols + j]);
  }
}

KERNEL dotEdges(float* y, const float* a, const float* b, const int* inA, const int* inB, int edges, int cols, int add) {
  if (ROW >= edges) return;
  float dot = rowDot(a + inA[ROW] * cols, b + inB[ROW] * cols, cols);
  if (LANE == 0) put(y + ROW, dot, add);
}

// sumRows adds to y the rows of a, each times that of b if there is a b. A
// thread takes one column of a band of rows.
KERNEL sumRows(float* y, const float* a, const float* b, int rows, int cols, int band) {
  EACH(i, (rows + band - 1) / band * cols) {
    int first = i / cols * band, j = i % cols;
    float sum = 0;
    for (int r = first; r < min(rows, first + band); r++) sum += a[r * cols + j] * (b ? b[r * cols + j] : 1);
    atomicAdd(y + j, sum);
  }
}

// The softmax over the edges into each node. The tops are kept as bits that
// sort as their floats do, so that zero is below them all.

__device__ unsigned sortable(float x) { return __float_as_uint(x) >> 31 ? ~__float_as_uint(x) : __float_as_uint(x) | 1u << 31; }
__device__ float unsortable(unsigned u) { return __uint_as_float(u >> 31 ? u & ~(1u << 31) : ~u); }

KERNEL topEdges(unsigned* top, const float* x, const int* to, int edges) { EACH(e, edges) atomicMax(top + to[e], sortable(x[e])); }

KERNEL expEdges(float* y, float* sum, const float* x, const unsigned* top, const int* to, int edges) {
  EACH(e, edges) atomicAdd(sum + to[e], y[e] = expf(x[e] - unsortable(top[to[e]])));
}

KERNEL shareEdges(float* y, const float* sum, const int* to, int edges) { EACH(e, edges) y[e] /= sum[to[e]]; }

KERNEL shareEdgesSlope(float* dx, const float* dy, const float* y, const float* expected, const int* to, int edges, int add) {
  EACH(e, edges) put(dx + e, y[e] * (dy[e] - expected[to[e]]), add);
}

// Normalising rows.

KERNEL layerNorm(float* y, float* standard, float* invDeviation, const float* x, const float* residual,
                 const float* gain, const float* bias, int rows, int cols, float epsilon) {
  if (ROW >= rows) return;
  int first = ROW * cols;
  float *z = standard + first, sum = 0;
  COLUMNS(j, cols) sum += z[j] = x[first + j] + (residual ? residual[first + j] : 0);
  float mean = warpSum(sum) / cols;
  COLUMNS(j, cols) z[j] -= mean;
  float inverse = rsqrtf(rowDot(z, z, cols) / cols + epsilon);
  COLUMNS(j, cols) y[first + j] = (z[j] *= inverse) * gain[j] + bias[j];
  if (LANE == 0) invDeviation[ROW] = inverse;
}

// layerNormSlope turns dy into dx.
KERNEL layerNormSlope(float* dy, const float* standard, const float* invDeviation, const float* gain, int rows, int cols) {
  if (ROW >= rows) return;
  float *g = dy + ROW * cols, sum = 0;
  const float* z = standard + ROW * cols;
  COLUMNS(j, cols) sum += g[j] *= gain[j];
  float mean = warpSum(sum) / cols, along = rowDot(g, z, cols) / cols;
  COLUMNS(j, cols) g[j] = invDeviation[ROW] * (g[j] - mean - along * z[j]);
}

__device__ float invLength(const float* x, int n) { return rsqrtf(rowDot(x, x, n) + 1e-12f); }

KERNEL unitRows(float* y, const float* x, int rows, int cols) {
  if (ROW >= rows) return;
  float inverse = invLength(x + ROW * cols, cols);
  COLUMNS(j, cols) y[ROW * cols + j] = x[ROW * cols + j] * inverse;
}

KERNEL unitRowsSlope(float* dx, const float* dy, const float* y, const float* x, int rows, int cols, int add) {
  if (ROW >= rows) return;
  int first = ROW * cols;
  float inverse = invLength(x + first, cols), along = rowDot(dy + first, y + first, cols);
  COLUMNS(j, cols) put(dx + first + j, inverse * (dy[first + j] - along * y[first + j]), add);
}

// Losses add to a total, and write their slope.

KERNEL crossEntropy(float* total, float* slope, const float* logits, const int* targets, int rows, int cols) {
  if (ROW >= rows) return;
  const float* z = logits + ROW * cols;
  int target = targets[ROW];
  float logSum = logSumExp(z, cols);
  COLUMNS(j, cols) slope[ROW * cols + j] = target < 0 ? 0 : expf(z[j] - logSum) - (j == target);
  if (LANE == 0 && target >= 0) atomicAdd(total, logSum - z[target]);
}

KERNEL divergence(float* total, float* slope, const float* logits, const float* targets, int rows, int cols) {
  if (ROW >= rows) return;
  const float *z = logits + ROW * cols, *t = targets + ROW * cols;
  float logSum = logSumExp(z, cols), targetLogSum = logSumExp(t, cols), sum = 0;
  COLUMNS(j, cols) {
    float logP = t[j] - targetLogSum, logQ = z[j] - logSum;
    sum += expf(logP) * (logP - logQ);
    slope[ROW * cols + j] = expf(logQ) - expf(logP);
  }
  sum = warpSum(sum);
  if (LANE == 0) atomicAdd(total, sum);
}

// Attention. A block's x is its sequence, its y its head, and its z its part of
// the work. Sequence s is the rows from runs[2s] up to runs[2s+1].

// A View has a matrix for each head of each sequence. These are its strides.
struct View {
  float* values;
  int head, first, row, col;
  __device__ float* at(int lo) const { return values + (long long)blockIdx.y * head + (long long)lo * first; }
};

#define TILE 32
#define DEPTH 16

// load copies a tile of lines × DEPTH values, with neighbouring threads on neighbouring addresses.
__device__ void load(float tile[DEPTH][TILE + 4], const float* x, int lineStride, int depthStride, int lines, int depth) {
  for (int i = threadIdx.x; i < TILE * DEPTH; i += TILE * TILE / 16) {
    int line = depthStride == 1 ? i / DEPTH : i % TILE, p = depthStride == 1 ? i % DEPTH : i / TILE;
    tile[p][line] = line < lines && p < depth ? x[line * lineStride + p * depthStride] : 0;
  }
}

// headProducts sets c = scale a·b, with a row for each of the sequence's. If cols
// or depth is 0, it is the sequence's length too. A thread makes 4 × 4 values.
KERNEL headProducts(View c, View a, View b, const int* runs, int cols, int depth, float scale) {
  __shared__ __align__(16) float left[DEPTH][TILE + 4];
  __shared__ __align__(16) float right[DEPTH][TILE + 4];
  int lo = runs[2 * blockIdx.x], rows = runs[2 * blockIdx.x + 1] - lo;
  if (rows == 0) return;
  cols = cols ? cols : rows, depth = depth ? depth : rows;
  int across = (cols + TILE - 1) / TILE, top = blockIdx.z / across * TILE, start = blockIdx.z % across * TILE;
  if (top >= rows) return;
  int row = threadIdx.x / (TILE / 4) * 4, col = threadIdx.x % (TILE / 4) * 4;
  float sums[4][4] = {};
  for (int k = 0; k < depth; k += DEPTH) {
    load(left, a.at(lo) + top * a.row + k * a.col, a.row, a.col, rows - top, depth - k);
    load(right, b.at(lo) + k * b.row + start * b.col, b.col, b.row, cols - start, depth - k);
    __syncthreads();
#pragma unroll
    for (int p = 0; p < DEPTH; p++)
#pragma unroll
      for (int i = 0; i < 16; i++) sums[i / 4][i % 4] += left[p][row + i / 4] * right[p][col + i % 4];
    __syncthreads();
  }
#pragma unroll
  for (int i = 0; i < 16; i++) {
    int r = top + row + i / 4, j = start + col + i % 4;
    if (r < rows && j < cols) c.at(lo)[r * c.row + j] = scale * sums[i / 4][i % 4];
  }
}

#define HEAD_ROW ((int)(blockIdx.z * blockDim.x + threadIdx.x) / 32)

KERNEL headSoftmax(View scores, const int* runs) {
  int lo = runs[2 * blockIdx.x], n = runs[2 * blockIdx.x + 1] - lo;
  if (HEAD_ROW >= n) return;
  float* z = scores.at(lo) + HEAD_ROW * scores.row;
  float logSum = logSumExp(z, n);
  COLUMNS(j, n) z[j] = expf(z[j] - logSum);
}

// headSoftmaxSlope turns the gradient of the weights into that of the scores.
KERNEL headSoftmaxSlope(View grad, View weights, const int* runs) {
  int lo = runs[2 * blockIdx.x], n = runs[2 * blockIdx.x + 1] - lo;
  if (HEAD_ROW >= n) return;
  float *g = grad.at(lo) + HEAD_ROW * grad.row, *p = weights.at(lo) + HEAD_ROW * weights.row;
  float expected = rowDot(g, p, n);
  COLUMNS(j, n) g[j] = p[j] * (g[j] - expected);
}

// AdamW, on all parameters at once: a block's y is its slot.

struct Slot {
  float *w, *g, *m, *v;
  int n, lazy;  // a lazy slot leaves alone what has no gradient
  float gradScale, beta1, rest1, beta2, rest2, unbias2, epsilon, rate, keep, unused;
};

KERNEL sumSquares(float* total, const Slot* slots) {
  Slot s = slots[blockIdx.y];
  float sum = 0;
  EACH(i, s.n) sum += s.g[i] * s.g[i];
  sum = warpSum(sum);
  if (LANE == 0 && sum != 0) atomicAdd(total + blockIdx.y, sum);
}

KERNEL adamW(const Slot* slots) {
  Slot s = slots[blockIdx.y];
  EACH(i, s.n) {
    if (s.lazy && s.g[i] == 0) continue;
    float g = s.g[i] * s.gradScale;
    float m = s.m[i] = s.beta1 * s.m[i] + s.rest1 * g, v = s.v[i] = s.beta2 * s.v[i] + s.rest2 * g * g;
    s.w[i] = s.keep * s.w[i] - s.rate * m / (sqrtf(v * s.unbias2) + s.epsilon);
  }
}
