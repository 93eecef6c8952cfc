#include "kernels/cpu/attention.h"

#include "kernels/cpu/matmul/small_matmul.h"

namespace kgtrain::cpu {
namespace {

// One head of one example, as fp32 matrices in this thread's scratch space.
class Head {
 public:
  Head(const AttentionOperands& operands, Index index)
      : operands_(operands),
        head_(index % operands.heads),
        width_(operands.head_width()),
        query_span_(operands.query_spans[index / operands.heads]),
        key_span_(operands.key_spans[index / operands.heads]) {
    const Index longest = padded(std::max(query_span_.length, key_span_.length));
    free_ = scratch(kSlimMatrices * longest * padded(width_) +
                    kSquareMatrices * padded(query_span_.length) * padded(key_span_.length));
    queries_ = load(operands.inputs.queries, query_span_, head_);
    keys_ = load(operands.inputs.keys, key_span_, head_ / operands.group_size());
    values_ = load(operands.inputs.values, key_span_, head_ / operands.group_size());
  }

  template <class Width>
  void forward(const Rows& output, Width lanes) {
    const Matrix<float> weights = probabilities(lanes);
    for (Index i = 0; i < weights.rows; ++i) drop(weights, i);
    store(output, query_span_, product(weights, values_, lanes));
  }

  // Computing the probabilities again is cheaper than keeping them.
  template <class Width>
  void backward(const AttentionRows& gradients, float* bias_gradient, const Rows& output_gradient,
                Width lanes) {
    const Matrix<float> weights = probabilities(lanes);
    const Matrix<float> outer = load(output_gradient, query_span_, head_);
    const Matrix<float> scores = product(outer, transposed(values_), lanes);
    const Index columns = padded(scores.columns);
    const float scale = operands_.scale;
    for (Index i = 0; i < scores.rows; ++i) {
      const float* weight = weights.at(i);
      float* score = scores.at(i);
      keep_visible(score, i, 0);
      drop(scores, i);
      const float mean = sum_of(columns, [=](Index j) { return weight[j] * score[j]; });
      for (Index j = 0; j < columns; ++j) score[j] = weight[j] * (score[j] - mean);
      if (bias_gradient != nullptr) {
        float* biases = bias_gradient + bias_offset(i);
        for (Index j = 0; j < scores.columns; ++j) biases[j] += score[j];
      }
      for (Index j = 0; j < columns; ++j) score[j] *= scale;
      drop(weights, i);
    }
    store(gradients.values, key_span_, product(weights.transposed(), outer, lanes));
    store(gradients.queries, query_span_, product(scores, keys_, lanes));
    store(gradients.keys, key_span_, product(scores.transposed(), queries_, lanes));
  }

 private:
  // What backward takes from the scratch space: [length, width] and [queries, keys] matrices.
  static constexpr Index kSlimMatrices = 9;
  static constexpr Index kSquareMatrices = 2;

  Matrix<float> take(Index rows, Index columns) {
    const Matrix<float> matrix{free_, rows, columns, padded(columns)};
    free_ += padded(rows) * padded(columns);
    return matrix;
  }

  Matrix<float> load(const Rows& rows, RowSpan span, Index head) {
    const Rows own = rows.part(span.begin, span.length, head * width_, width_);
    const Matrix<float> matrix = take(span.length, width_);
    for (Index i = 0; i < span.length; ++i) own.load(i, matrix.at(i));
    return matrix;
  }

  void store(const Rows& rows, RowSpan span, const Matrix<float>& matrix) const {
    const Rows own = rows.part(span.begin, span.length, head_ * width_, width_);
    for (Index i = 0; i < span.length; ++i) own.store(i, matrix.at(i));
  }

  Matrix<float> transposed(const Matrix<float>& matrix) {
    const Matrix<float> result = take(matrix.columns, matrix.rows);
    transpose_small(result, matrix);
    return result;
  }

  template <class Width>
  Matrix<float> product(const Matrix<float>& left, const Matrix<float>& right, Width lanes) {
    const Matrix<float> result = take(left.rows, right.columns);
    small_matmul(result, left, right, lanes);
    return result;
  }

  // Under a causal mask, the queries stand at the last positions of the keys.
  Index position(Index query) const { return query + key_span_.length - query_span_.length; }
  Index bias_offset(Index query) const { return operands_.bias_width / 2 - position(query); }

  // Overwrites the scores of the row's masked keys and padding, so that loops can run over whole vectors.
  void keep_visible(float* row, Index query, float elsewhere) const {
    const auto visible = static_cast<int>(operands_.causal ? position(query) + 1 : key_span_.length);
    const auto columns = static_cast<int>(padded(key_span_.length));
    for (int j = 0; j < columns; ++j) row[j] = j < visible ? row[j] : elsewhere;
  }

  void drop(const Matrix<float>& matrix, Index query) const {
    apply_dropout(operands_.dropout, query_span_.begin + query, head_, matrix.at(query), matrix.row_stride);
  }

  template <class Width>
  Matrix<float> probabilities(Width lanes) {
    const Matrix<float> scores = product(queries_, transposed(keys_), lanes);
    const Index columns = scores.row_stride;
    const float scale = operands_.scale;
    for (Index i = 0; i < scores.rows; ++i) {
      float* row = scores.at(i);
      for (Index j = 0; j < columns; ++j) row[j] *= scale;
      if (operands_.bias != nullptr) {
        const float* bias = operands_.bias + head_ * operands_.bias_width + bias_offset(i);
        for (Index j = 0; j < scores.columns; ++j) row[j] += bias[j];
      }
      keep_visible(row, i, std::numeric_limits<float>::lowest());
      softmax_in_place(row, columns);
    }
    return scores;
  }

  const AttentionOperands& operands_;
  Index head_;
  Index width_;
  RowSpan query_span_;
  RowSpan key_span_;
  float* free_;
  Matrix<float> queries_;
  Matrix<float> keys_;
  Matrix<float> values_;
};

}  // namespace

void attend(const Rows& output, const AttentionOperands& operands) {
  for_each_range(
      std::ssize(operands.query_spans) * operands.heads, 1,
      [&](Index index, Index /*end*/, auto lanes) { Head(operands, index).forward(output, lanes); });
}

void attend_backward(const AttentionRows& gradients, float* bias_gradients, const Rows& output_gradient,
                     const AttentionOperands& operands) {
  for_each_range(std::ssize(operands.query_spans) * operands.heads, 1,
                 [&](Index index, Index /*end*/, auto lanes) {
                   float* bias_gradient =
                       bias_gradients != nullptr ? bias_gradients + index * operands.bias_width : nullptr;
                   Head(operands, index).backward(gradients, bias_gradient, output_gradient, lanes);
                 });
}

}  // namespace kgtrain::cpu
