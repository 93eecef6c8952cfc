#include "kernels/cpu/residual.h"

#include <cmath>
#include <vector>

#include "kernels/cpu/loops.h"

namespace kgtrain::cpu {
namespace {

// Makes the row's mean square 1, after centring it for a LayerNorm. Returns the factor used.
inline float standardise(float* x, Index width, const NormWeights& norm) {
  const float mean = norm.shift ? sum_of(width, [=](Index i) { return x[i]; }) / width : 0;
  const float squares = sum_of(width, [=](Index i) { return (x[i] - mean) * (x[i] - mean); });
  const float factor = 1 / std::sqrt(squares / width + norm.epsilon);
  for (Index i = 0; i < width; ++i) x[i] = (x[i] - mean) * factor;
  return factor;
}

}  // namespace

void add_and_normalise(const ResidualRows& rows, const DropoutRule& dropout, const NormWeights& norm) {
  const Index width = rows.input.width;
  for_each_range(rows.input.count, kRowsPerRange, [=](Index begin, Index end, auto /*lanes*/) {
    float* x = scratch(4 * width);
    float* added = x + width;
    float* scale = added + width;
    float* shift = scale + width;
    std::fill_n(shift, width, 0.0F);
    if (norm.scale) norm.scale.load(0, scale);
    if (norm.shift) norm.shift.load(0, shift);
    for (Index row = begin; row < end; ++row) {
      rows.input.load(row, x);
      if (rows.branch) {
        rows.branch.load(row, added);
        apply_dropout(dropout, row, 0, added, width);
        for (Index i = 0; i < width; ++i) x[i] += added[i];
        rows.sum.store(row, x);
      }
      if (!rows.normed) continue;
      standardise(x, width, norm);
      for (Index i = 0; i < width; ++i) x[i] = x[i] * scale[i] + shift[i];
      rows.normed.store(row, x);
    }
  });
}

void add_and_normalise_backward(const ResidualGradients& gradients, const Rows& sum,
                                const DropoutRule& dropout, const NormWeights& norm) {
  const Index count = gradients.input.count;
  const Index width = gradients.input.width;
  const Index ranges = range_count(count, kRowsPerRange);
  // Each range's share of the scale's gradient, then of the shift's.
  std::vector<float> shares(gradients.normed ? ranges * 2 * width : 0);
  float* first_share = shares.data();
  for_each_range(count, kRowsPerRange, [=](Index begin, Index end, auto /*lanes*/) {
    float* total = scratch(4 * width);
    float* x = total + width;
    float* gradient = x + width;
    float* scale = gradient + width;
    if (norm.scale) norm.scale.load(0, scale);
    for (Index row = begin; row < end; ++row) {
      if (gradients.sum) {
        gradients.sum.load(row, total);
      } else {
        std::fill_n(total, width, 0.0F);
      }
      if (gradients.normed) {
        float* share = first_share + begin / kRowsPerRange * 2 * width;
        sum.load(row, x);
        const float factor = standardise(x, width, norm);
        gradients.normed.load(row, gradient);
#pragma omp simd
        for (Index i = 0; i < width; ++i) {
          share[i] += gradient[i] * x[i];
          share[width + i] += gradient[i];
          gradient[i] *= scale[i];
        }
        const float mean = norm.shift ? sum_of(width, [=](Index i) { return gradient[i]; }) / width : 0;
        const float along = sum_of(width, [=](Index i) { return gradient[i] * x[i]; }) / width;
        for (Index i = 0; i < width; ++i) total[i] += factor * (gradient[i] - mean - x[i] * along);
      }
      gradients.input.store(row, total);
      if (!gradients.branch) continue;
      apply_dropout(dropout, row, 0, total, width);
      gradients.branch.store(row, total);
    }
  });
  if (!gradients.normed || gradients.scale.empty()) return;  // The norm is unused, or frozen.
  const Rows by_range{first_share, ranges, 2 * width, 2 * width};
  add_column_sums(gradients.scale, by_range.part(0, ranges, 0, width));
  if (norm.shift) add_column_sums(gradients.shift, by_range.part(0, ranges, width, width));
}

void add_column_sums(std::span<float> totals, const Rows& rows) {
  constexpr Index kColumnsTogether = 1024;
  for_each_range(rows.width, kColumnsTogether, [=](Index begin, Index end, auto /*lanes*/) {
    const Rows columns = rows.part(0, rows.count, begin, end - begin);
    float* x = scratch(columns.width);
    for (Index row = 0; row < columns.count; ++row) {
      columns.load(row, x);
      for (Index i = 0; i < columns.width; ++i) totals[begin + i] += x[i];
    }
  });
}

}  // namespace kgtrain::cpu
