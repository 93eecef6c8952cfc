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
  // What is wrong with that checkpoint; empty if it is whole.
  std::string find_damage(std::int64_t step);
  // Reports a damaged checkpoint, and renames it so that it no longer counts.
  void set_aside(std::int64_t step, const std::string& damage);
  // The step to resume from, with newer ones set aside; empty if the stage has never saved. If none is whole,
  // it throws and changes nothing.
  std::optional<std::int64_t> newest_whole();
  // Reads that checkpoint into `state` and returns its attributes.
  Attributes restore(std::int64_t step, const std::vector<LogicalTensor>& state);

  // Throws unless the folder is writable and can come to hold a `certain` number of checkpoints of `state`.
  // Warns if it cannot hold the `possible` number.
  void require_room(const std::vector<LogicalTensor>& state, std::int64_t certain, std::int64_t possible);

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
