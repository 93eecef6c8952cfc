// usage: count_beam_steps MODEL_FOLDER INPUTS BEAMS STEPS
// Prints, as JSON, the launches and syncs of a step of beam search on the simulated GPU, with random weights:
// the difference between searches of twice STEPS and of STEPS tokens, over STEPS. The search needs real
// values, so give it a narrow model; the counts do not depend on the width. bench/gpu_counts.py runs this.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cluster/job.h"
#include "inference/search/search.h"
#include "models/weight_import.h"
#include "tests/simulated_gpu/counts.h"

namespace kgtrain {
namespace {

nlohmann::json count_beam_steps(Group& world, const std::vector<std::string>& arguments) {
  const DeviceAndPrecision compute = take_device(world, "cuda", "bf16");
  const std::unique_ptr<Seq2Seq> model = make_seq2seq(read_architecture(arguments.at(0)));
  ParameterStore store(world, model->blocks(), compute, {});
  store.fill(random_weights(RandomKey(1)));
  std::vector<Example> inputs(std::stoi(arguments.at(1)));
  for (std::size_t i = 0; i < inputs.size(); ++i)
    inputs[i].source = TokenIds(5 + i, 7 + static_cast<std::int64_t>(i));

  const auto counts_for = [&](std::int64_t tokens) {
    simulated::take_counts();
    const SearchSettings settings{.beams = std::stoi(arguments.at(2)), .max_tokens = tokens};
    const std::vector<Hypotheses> found = search({*model, store, {}}, inputs, settings);
    const auto is_full = [&](const Hypothesis& text) { return std::ssize(text.tokens) == tokens; };
    TORCH_CHECK(std::ranges::any_of(found.front(), is_full), "the search ended early");
    return simulated::take_counts();
  };
  const double steps = std::stoi(arguments.at(3));
  const simulated::Counts shorter = counts_for(std::llround(steps));
  const simulated::Counts longer = counts_for(std::llround(2 * steps));
  return {{"launches", std::llround(std::ceil((longer.launches - shorter.launches) / steps))},
          {"syncs", std::llround(std::ceil((longer.syncs - shorter.syncs) / steps))}};
}

}  // namespace
}  // namespace kgtrain

int main(int argc, char** argv) {
  return kgtrain::run_job([&](kgtrain::Group& world) {
    if (argc != 5)
      throw kgtrain::InputError({.cause = "usage: count_beam_steps MODEL_FOLDER INPUTS BEAMS STEPS"});
    fmt::print("{}\n", kgtrain::count_beam_steps(world, {argv + 1, argv + argc}).dump());
    return kgtrain::ExitCode::kDone;
  });
}
