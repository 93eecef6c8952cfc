#include <limits>

#include "kernels/cuda/piece.h"
#include "kernels/cuda/reduce.h"
#include "kernels/cuda_kernels.h"

// What is computed from a row of logits, with a block for each row.
namespace kgtrain::cuda {
namespace {

// Calls visit(column) on this thread's pieces.
template <class Visit>
__device__ void for_thread_pieces(Index width, const Visit& visit) {
  for (Index column = thread_in_block() * kPiece; column < width; column += kThreads * kPiece) visit(column);
}

// In one pass: a thread rescales its total whenever its largest logit grows.
__device__ Softmax softmax_of(const float* logits, Index classes, BlockReducer<float>& reducer) {
  float top = std::numeric_limits<float>::lowest();
  float total = 0;
  for_thread_pieces(classes, [&](Index column) {
    const Piece x = load(logits + column, classes - column);
    const float earlier = top;
    for (int i = 0; i < kPiece; ++i) top = column + i < classes ? std::max(top, x[i]) : top;
    float sum = 0;
    for (int i = 0; i < kPiece; ++i) sum += column + i < classes ? unnormalised_probability(x[i] - top) : 0;
    total = total * exp_nonpositive(earlier - top) + sum;
  });
  const float largest = block_max(top, reducer);
  return {largest, block_sum(total * exp_nonpositive(top - largest), reducer)};
}

__global__ void score_labels(float* losses, Rows gradients, Rows logits, const std::int64_t* labels,
                             CrossEntropyRule rule) {
  __shared__ BlockReducer<float> reducer;
  const Index row = blockIdx.x;
  const Index classes = logits.width;
  const Index label = labels[row];
  const float* own = address_of<const float>(logits, row, 0);
  const float label_logit = own[label];  // Before the barriers, after which a gradient may take its place.
  const Softmax softmax = softmax_of(own, classes, reducer);
  const CrossEntropyRule::Gradient gradient = rule.gradient(softmax.total, classes);

  float sum = 0;
  for_thread_pieces(gradients ? gradients.width : classes, [&](Index column) {
    Piece x = load(own + column, classes - column);
    for (int i = 0; i < kPiece; ++i) {
      if (column + i >= classes) continue;
      sum += x[i] - softmax.top;
      x[i] = unnormalised_probability(x[i] - softmax.top) * gradient.scale - gradient.uniform -
             (column + i == label ? gradient.label : 0);
    }
    if (gradients) store(gradients, row, column, x);
  });
  const float mean = rule.smoothing > 0 ? block_sum(sum, reducer) / static_cast<float>(classes) : 0;
  if (thread_in_block() == 0) losses[row] = rule.loss(softmax.total, label_logit - softmax.top, mean);
}

struct Candidate {
  float logit;
  int token;

  // Of equal logits, the first wins. Nothing precedes or follows NaN.
  __device__ bool precedes(const Candidate& other) const {
    return logit > other.logit || (logit == other.logit && token < other.token);
  }
};

constexpr int kNoToken = std::numeric_limits<int>::max();
constexpr float kInfinity = std::numeric_limits<float>::infinity();

__device__ Candidate best_of(const Candidate& first, const Candidate& second) {
  return second.precedes(first) ? second : first;
}

// Among this thread's tokens.
__device__ Candidate best_after(const Candidate& taken, const float* logits, Index classes) {
  Candidate best{-kInfinity, kNoToken};
  for_thread_pieces(classes, [&](Index column) {
    const Piece x = load(logits + column, classes - column);
    for (int i = 0; i < kPiece; ++i) {
      const Candidate next{x[i], static_cast<int>(column) + i};
      if (next.token < classes && taken.precedes(next)) best = best_of(best, next);
    }
  });
  return best;
}

// Each thread offers its best token. Only the one whose token is taken looks for another.
__global__ void select_tokens(float* log_probabilities, std::int64_t* tokens, Index count, Rows logits) {
  __shared__ BlockReducer<float> reducer;
  __shared__ BlockReducer<Candidate> offers;
  const Index row = blockIdx.x;
  const float* own = address_of<const float>(logits, row, 0);
  const Softmax softmax = softmax_of(own, logits.width, reducer);
  Candidate offer = best_after({kInfinity, -1}, own, logits.width);
  for (Index place = row * count; place < (row + 1) * count; ++place) {
    Candidate best = offer;
    for (int distance = kLanes / 2; distance > 0; distance /= 2) {
      best = best_of(best, {__shfl_xor_sync(kAllLanes, best.logit, distance),
                            __shfl_xor_sync(kAllLanes, best.token, distance)});
    }
    best = offers.combine_warps(
        best, [](const Candidate& first, const Candidate& second) { return best_of(first, second); });
    if (thread_in_block() == 0) {
      log_probabilities[place] = best.logit - softmax.top - std::log(softmax.total);
      tokens[place] = best.token == kNoToken ? 0 : best.token;
    }
    if (best.token == offer.token && best.token != kNoToken) offer = best_after(best, own, logits.width);
  }
}

}  // namespace

void cross_entropy(float* losses, const Rows& gradients, const Rows& logits, const std::int64_t* labels,
                   const CrossEntropyRule& rule) {
  const unsigned blocks = blocks_for(logits.count, 1);
  if (blocks == 0) return;
  score_labels<<<blocks, kThreads, 0, current_stream()>>>(losses, gradients, logits, labels, rule);
  check_launch();
}

void best_tokens(float* log_probabilities, std::int64_t* tokens, std::int64_t count, const Rows& logits) {
  const unsigned blocks = blocks_for(logits.count, 1);
  if (blocks == 0) return;
  select_tokens<<<blocks, kThreads, 0, current_stream()>>>(log_probabilities, tokens, count, logits);
  check_launch();
}

}  // namespace kgtrain::cuda
