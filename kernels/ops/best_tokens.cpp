#include "kernels/ops/best_tokens.h"

#include "kernels/cpu/best_tokens.h"
#include "kernels/cuda_kernels.h"
#include "kernels/dispatch.h"

namespace kgtrain {

BestTokens best_tokens(const Tensor& logits, std::int64_t count) {
  if (!use_tuned_kernels()) {
    const auto [values, tokens] = logits.log_softmax(1).topk(count, 1);
    return {values, tokens};
  }
  TORCH_CHECK(count >= 1 && count <= logits.size(1), "cannot take ", count, " of ", logits.size(1),
              " tokens");
  TORCH_CHECK(logits.scalar_type() == at::kFloat, "the logits must be fp32");
  BestTokens best{logits.new_empty({logits.size(0), count}),
                  logits.new_empty({logits.size(0), count}, at::kLong)};
  const auto select = logits.is_cuda() ? cuda::best_tokens : cpu::best_tokens;
  select(best.log_probabilities.data_ptr<float>(), best.tokens.data_ptr<std::int64_t>(), count,
         rows_of(logits));
  return best;
}

}  // namespace kgtrain
