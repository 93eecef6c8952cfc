#pragma once

#include <cstdint>
#include <filesystem>
#include <future>
#include <optional>
#include <vector>

#include "shards/checkpoint/snapshot.h"
#include "shards/checkpoint/tensor_file_writer.h"

namespace kgtrain {

// The checkpoints of one stage, for the job that holds its lock. Methods are collective unless they say not.
class CheckpointStore {
 public:
  // Keeps the newest `keep` checkpoints and the best. Clears away what a dead job left half written.
  CheckpointStore(Group& world, std::filesystem::path stage, std::int64_t keep);

  // Newest first.
  std::vector<std::int64_t> steps();
  // Reads that checkpoint into `state` and returns its attributes. A damaged one is reported and set
  // aside, and leaves `state` as it was.
  std::optional<Attributes> restore(std::int64_t step, const std::vector<LogicalTensor>& state);

  // Throws unless the folder is writable and can come to hold `count` checkpoints of `state`.
  void require_room(const std::vector<LogicalTensor>& state, std::int64_t count);

  struct Save {
    std::int64_t step = 0;
    Attributes attributes;
    std::int64_t best_step = 0;  // Its checkpoint is spared when older ones are pruned.
    bool in_background = false;  // Return once the state is copied; finish() completes the save.
  };
  // First finishes the previous save, if it is still under way.
  void save(const Save& request, const std::vector<LogicalTensor>& state);
  // Whether this rank's background thread is still writing. Not collective.
  bool writing() const;
  // Waits for the save under way, if there is one, commits it and prunes.
  void finish();

 private:
  Group& world_;
  std::filesystem::path stage_;
  std::int64_t keep_;
  std::optional<Snapshot> snapshot_;
  Save current_;
  std::optional<TensorFileWriter> writer_;
  // Last, so that their threads are joined before what they use is destroyed.
  std::future<void> write_;
  std::future<void> prune_;
};

}  // namespace kgtrain
