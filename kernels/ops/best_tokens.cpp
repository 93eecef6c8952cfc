#include "kernels/ops/best_tokens.h"

#include "kernels/cpu/best_tokens.h"
#include "kernels/dispatch.h"

namespace kgtrain {

BestTokens best_tokens(const Tensor& logits, std::int64_t count) {
  if (!use_tuned_kernels(logits)) {
    const auto [values, tokens] = logits.log_softmax(1).topk(count, 1);
    return {values, tokens};
  }
  TORCH_CHECK(count >= 1 && count <= logits.size(1), "cannot take ", count, " of ", logits.size(1),
              " tokens");
  BestTokens best{empty_tensor({logits.size(0), count}, at::kFloat),
                  empty_tensor({logits.size(0), count}, at::kLong)};
  cpu::best_tokens(elements<float>(best.log_probabilities).data(), elements<std::int64_t>(best.tokens).data(),
                   count, {elements<float>(logits).data(), logits.size(0), logits.size(1), logits.size(1)});
  return best;
}

}  // namespace kgtrain
