#include "pipeline/batch_warning.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace kgtrain {
namespace {

// Every rank launches the same kernels, however few its tokens. Below about so many, launching them takes
// longer than running them, so a smaller share is no faster. docs/devices.md has the estimate.
constexpr std::int64_t kTokensForBusyGpu = 4096;

}  // namespace

std::string small_batch_warning(const ConfiguredStage& stage, std::int64_t ranks, bool on_gpus) {
  const std::optional<BatchShape> batch = stage.stage->batch_shape();
  if (!batch || ranks == 1) return "";
  if (const std::int64_t pieces = stage.setup.pieces;
      pieces > 0 && pieces < std::min(ranks, batch->examples)) {
    return fmt::format(
        "{}: {} pieces leave {} of the {} ranks without work; use fewer ranks, or start with pieces={}",
        stage.setup.name, pieces, ranks - pieces, ranks, ranks);
  }
  const bool can_fill_gpus = on_gpus && batch->tokens_per_example > 0;
  const std::int64_t enough =
      ranks * (can_fill_gpus ? std::llround(std::ceil(kTokensForBusyGpu / batch->tokens_per_example)) : 1);
  if (batch->examples >= enough) return "";

  const std::string& name = stage.setup.name;
  const std::string problem =
      batch->examples < ranks
          ? fmt::format("leaves {} of the {} ranks without an example", ranks - batch->examples, ranks)
          : fmt::format(
                "gives each of the {} GPUs about {:.0f} tokens, at this task's usual {:.0f} an example, and "
                "below {} fewer GPUs are about as fast",
                ranks, batch->examples * batch->tokens_per_example / ranks, batch->tokens_per_example,
                kTokensForBusyGpu);
  std::string settings = fmt::format("stages.{}.batch_size={}", name, enough);
  // With room for shares above the mean, since a second micro-batch launches every kernel again.
  const std::int64_t roomy = kTokensForBusyGpu * 5 / 4;
  if (can_fill_gpus && batch->micro_batch_tokens < roomy)
    settings += fmt::format(" stages.{}.micro_batch_tokens={}", name, roomy);
  return fmt::format("{}: a batch of {} {}; use fewer ranks, or {} with a learning rate to suit", name,
                     batch->examples, problem, settings);
}

}  // namespace kgtrain
