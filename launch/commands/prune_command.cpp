#include "launch/commands/prune_command.h"

#include <c10/util/accumulate.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <set>

#include "base/log.h"
#include "models/stage_result.h"
#include "pipeline/output_lock.h"
#include "pipeline/run_agenda.h"
#include "shards/checkpoint/checkpoints.h"
#include "shards/checkpoint/tensor_file.h"
#include "shards/checkpoint/weights_copy.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

std::int64_t bytes_below(const fs::path& folder) {
  std::int64_t bytes = 0;
  if (!fs::is_directory(folder)) return bytes;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file() && !entry.is_symlink()) bytes += static_cast<std::int64_t>(entry.file_size());
  }
  return bytes;
}

std::int64_t optimizer_bytes(const TensorFileReader& checkpoint) {
  std::int64_t bytes = 0;
  for (const std::string& name : checkpoint.names()) {
    if (!name.starts_with(kOptimizerPrefix)) continue;
    bytes += c10::multiply_integers(checkpoint.shape(name)) *
             static_cast<std::int64_t>(c10::elementSize(checkpoint.type(name)));
  }
  return bytes;
}

// Returns the bytes freed.
std::int64_t prune_stage(Group& alone, const fs::path& stage, bool dry_run) {
  require_whole(stage);
  const nlohmann::json result = read_result(stage);
  if (!result.contains("checkpoint") || !fs::exists(checkpoint_folder(stage))) return 0;
  const fs::path chosen = stage / result["checkpoint"].get<std::string>();
  std::int64_t state_bytes = 0;
  if (fs::exists(chosen)) {
    // The others may be the only way back, so they go only once this one is known to be whole.
    const TensorFileReader checkpoint(chosen);
    checkpoint.verify();
    state_bytes = optimizer_bytes(checkpoint);
  }

  std::int64_t freed = 0;
  for (const char* suffix : {"", ".damaged", ".tmp"}) {
    for (const std::int64_t step : checkpoint_steps(stage, suffix)) {
      const fs::path path = checkpoint_path(stage, step) += suffix;
      if (path.filename() == chosen.filename()) continue;
      freed += static_cast<std::int64_t>(fs::file_size(path));
      if (!dry_run) remove_path(path);
    }
  }
  if (dry_run || state_bytes == 0) return freed + state_bytes;
  freed += static_cast<std::int64_t>(fs::file_size(chosen));
  copy_weights(alone, chosen, chosen);
  return freed - static_cast<std::int64_t>(fs::file_size(chosen));
}

std::set<fs::path> stages_of(const fs::path& output) {
  std::set<fs::path> stages;
  std::error_code not_a_folder;
  for (const fs::directory_entry& entry : fs::directory_iterator(output, not_a_folder)) {
    if (!entry.is_directory() || entry.path().filename() == kStageBeingRemoved) continue;
    if (fs::exists(result_path(entry)) || fs::exists(checkpoint_folder(entry))) stages.insert(entry);
  }
  if (!stages.empty()) return stages;
  throw InputError(
      {{output}, "there are no stages in this folder", "name a run's `output`, such as runs/demo"});
}

std::string megabytes(std::int64_t bytes) {
  return fmt::format("{:.1f} MB", static_cast<double>(bytes) / 1e6);
}

}  // namespace

void prune_command(Group& world, const PruneOptions& options) {
  const std::unique_ptr<Group> alone = world.split(world.rank());
  if (world.rank() != 0) return;
  const std::set<fs::path> stages = stages_of(options.output);
  std::optional<OutputLock> lock;
  if (!options.dry_run) lock.emplace(options.output);

  const char* verb = options.dry_run ? "would free" : "freed";
  const std::int64_t before = bytes_below(options.output);
  std::int64_t total = bytes_below(options.output / kStageBeingRemoved);
  if (total > 0) fmt::print("what a killed --redo left: {} {}\n", verb, megabytes(total));
  if (!options.dry_run) remove_path(options.output / kStageBeingRemoved);
  for (const fs::path& stage : stages) {
    const std::string name = printable(stage.filename().string());
    if (!fs::exists(result_path(stage))) {
      fmt::print("{}: unfinished, so left as it is\n", name);
    } else if (const std::int64_t freed = prune_stage(*alone, stage, options.dry_run); freed > 0) {
      fmt::print("{}: {} {}\n", name, verb, megabytes(freed));
      total += freed;
    }
  }
  fmt::print("{} {} of {}\n", verb, megabytes(total), megabytes(before));
}

}  // namespace kgtrain
