// Our side of bench/save.py: saves a KG-BART's real sharded state, beside a plain synced write of the same
// bytes. Prints the seconds of each, and the tensors' shapes for the peer.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <chrono>
#include <thread>

#include "base/files.h"
#include "cluster/job.h"
#include "models/seq2seq.h"
#include "shards/checkpoint/checkpoint_store.h"
#include "shards/checkpoint/checkpoints.h"
#include "shards/optimizer.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

// Until the slowest rank is done.
double seconds_of(Group& world, const std::function<void()>& work) {
  world.barrier();
  const auto start = std::chrono::steady_clock::now();
  work();
  world.barrier();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void write_plainly(const fs::path& path, const std::vector<LogicalTensor>& state) {
  File file(path, File::Mode::kCreate);
  std::int64_t size = 0;
  for (const LogicalTensor& tensor : state) {
    for (const TensorPiece& piece : tensor.pieces) {
      file.write_at(size, std::as_bytes(elements<float>(piece.values)));
      size += static_cast<std::int64_t>(piece.values.nbytes());
    }
  }
  file.sync();
}

nlohmann::json time_saves(Group& world, const fs::path& folder, int repeats) {
  const DeviceAndPrecision compute = set_up_compute(world, "cpu", "fp32");
  const std::unique_ptr<Seq2Seq> model = make_seq2seq(read_architecture(folder));
  ParameterStore parameters(world, model->blocks(), compute,
                            {Sharding::kParameters, world.size(), world.size()});
  const Optimizer optimizer(parameters, {});
  std::vector<LogicalTensor> state = parameters.describe_weights();
  std::ranges::move(optimizer.describe_moments(), std::back_inserter(state));

  nlohmann::json result;
  // Not zeros, which a disk may store faster.
  const Tensor noise = empty_tensor({1000003}).normal_();
  for (const LogicalTensor& tensor : state) {
    result["shapes"][tensor.name] = tensor.shape;
    for (const TensorPiece& piece : tensor.pieces) {
      for (const Tensor& part : piece.values.view({-1}).split(noise.numel()))
        part.copy_(noise.narrow(0, 0, part.numel()));
    }
  }

  CheckpointStore store(world, folder, /*keep=*/1);
  const auto discard = [&] {
    if (world.rank() == 0) remove_path(checkpoint_path(folder, 1));
  };
  for (int repeat = 0; repeat < repeats; ++repeat) {
    const fs::path plain = folder / fmt::format("plain-{}", world.rank());
    result["plain"].push_back(seconds_of(world, [&] { write_plainly(plain, state); }));
    remove_path(plain);

    result["foreground"].push_back(seconds_of(world, [&] { store.save({.step = 1}, state); }));
    discard();

    // Training waits while the state is copied, and again while the finished file is committed.
    const double copying = seconds_of(world, [&] { store.save({.step = 1, .in_background = true}, state); });
    while (world.any(store.writing())) std::this_thread::sleep_for(std::chrono::milliseconds(50));
    result["stall"].push_back(copying + seconds_of(world, [&] { store.finish(); }));
    discard();
  }
  return result;
}

}  // namespace
}  // namespace kgtrain

int main(int argc, char** argv) {
  return kgtrain::run_job([&](kgtrain::Group& world) {
    if (argc != 3) {
      throw kgtrain::InputError(
          {.cause = "usage: save_checkpoint FOLDER REPEATS", .remedy = "run bench/run save"});
    }
    const nlohmann::json result = kgtrain::time_saves(world, argv[1], std::stoi(argv[2]));
    if (world.rank() == 0) fmt::print("{}\n", result.dump());
    return kgtrain::ExitCode::kDone;
  });
}
