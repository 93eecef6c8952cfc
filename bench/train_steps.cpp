// Our side of the comparison with Transformers: the trainer's own step, on the batches of a JSON job that
// bench/peer.py takes too. Prints each step's seconds and FLOPs, the peak memory and the matrix rate.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <chrono>
#include <numeric>

#include "base/files.h"
#include "cluster/devices/peak_memory.h"
#include "cluster/job.h"
#include "kernels/ops/matmul.h"
#include "models/weight_import.h"
#include "trainer/neural/neural_learner.h"
#include "trainer/seq2seq/seq2seq_dataset.h"

namespace kgtrain {
namespace {

using nlohmann::json;

// `work` returns a tensor, which is read so that a GPU has finished.
template <class Work>
double seconds_of(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work().flatten()[0].item();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// The best FLOP/s of a large product, summed over the ranks, which all multiply at once.
std::int64_t matrix_rate(Group& world, const DeviceAndPrecision& compute) {
  const std::int64_t size = compute.device.is_cpu() ? 1536 : 8192;
  const Tensor matrix = empty_tensor({size, size}, compute.options()).normal_();
  double best = 1e9;
  world.barrier();
  for (int repeat = 0; repeat < 10; ++repeat)
    best = std::min(best, seconds_of([&] { return matmul(matrix, matrix.t()); }));
  return world.sum(static_cast<std::int64_t>(2.0 * size * size * size / best));
}

json time_steps(Group& world, const json& job) {
  const std::int64_t pieces = job.value("pieces", 0);
  const DeviceAndPrecision compute = set_up_compute(world, job["device"], job["precision"], pieces > 0);
  const std::filesystem::path folder = job["model"].get<std::string>();
  ArchitectureChanges changes;
  if (job.contains("lora")) changes.lora = {job["lora"]["rank"], job["lora"]["alpha"]};
  const std::unique_ptr<Seq2Seq> model = make_seq2seq(read_architecture(folder, changes));
  const auto mode = static_cast<Sharding>(
      std::ranges::find(kShardingNames, job["setting"].get<std::string>()) - kShardingNames.begin());
  ParameterStore store(world, model->blocks(), compute, {mode, world.size(), world.size(), pieces > 0});
  const auto weights = job.value("pretrained", true)
                           ? published_weights(model->architecture(), model->blocks(), folder, RandomKey(1))
                           : random_weights(RandomKey(1));
  store.fill_frozen(weights);
  store.fill(weights);

  std::vector<Example> examples;
  for (const json& batch : job["batches"]) {
    for (const json& example : batch) examples.push_back({example["source"], example["target"]});
  }
  Seq2SeqDataset data(*model, Examples::of(examples), {}, 0, compute.device);
  TrainingSettings settings{.pieces = pieces, .learning_rate = 1e-5};
  settings.micro_batch_tokens = job.value("micro_batch_tokens", settings.micro_batch_tokens);
  NeuralLearner learner(store, data, settings, RandomKey(1), {});

  json result;
  std::int64_t first = 0;
  for (std::int64_t step = 1; step <= std::ssize(job["batches"]); ++step) {
    std::vector<std::int64_t> batch(job["batches"][step - 1].size());
    std::iota(batch.begin(), batch.end(), std::exchange(first, first + std::ssize(batch)));
    StepReport report;
    result["seconds"].push_back(
        seconds_of([&] { return (report = learner.step_on(batch, step)).grad_norm; }));
    result["flops"].push_back(report.flops);
    result["losses"].push_back(report.loss.item<double>());
  }
  result["peak_bytes"] = world.max(peak_memory_bytes(compute.device));
  result["matrix_rate"] = matrix_rate(world, compute);
  return result;
}

}  // namespace
}  // namespace kgtrain

int main(int argc, char** argv) {
  return kgtrain::run_job([&](kgtrain::Group& world) {
    if (argc != 2)
      throw kgtrain::InputError({.cause = "usage: train_steps JOB.json", .remedy = "run bench/run speed"});
    const nlohmann::json result =
        kgtrain::time_steps(world, nlohmann::json::parse(kgtrain::read_file(argv[1])));
    if (world.rank() == 0) fmt::print("{}\n", result.dump());
    return kgtrain::ExitCode::kDone;
  });
}
