#include "shards/checkpoint/checkpoint_store.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/log.h"
#include "cluster/activity.h"
#include "shards/checkpoint/checkpoints.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

constexpr const char* kDamaged = ".damaged";

void prune(const fs::path& stage, std::int64_t keep, std::int64_t best_step) {
  const std::vector<std::int64_t> steps = checkpoint_steps(stage);
  if (std::ssize(steps) <= keep) return;
  for (auto step = steps.begin() + keep; step != steps.end(); ++step) {
    if (*step != best_step) remove_path(checkpoint_path(stage, *step));
  }
  for (const std::int64_t step : checkpoint_steps(stage, kDamaged)) {
    if (step < steps[keep - 1]) remove_path(checkpoint_path(stage, step) += kDamaged);
  }
}

}  // namespace

CheckpointStore::CheckpointStore(Group& world, fs::path stage, std::int64_t keep)
    : world_(world), stage_(std::move(stage)), keep_(keep) {
  if (world_.rank() != 0) return;
  create_folder(checkpoint_folder(stage_));
  // Version 0.1 could leave MPI-IO's lock files, which carry the temporary name too.
  for (const fs::directory_entry& entry : fs::directory_iterator(checkpoint_folder(stage_))) {
    if (entry.path().filename().string().find(".h5.tmp") != std::string::npos) remove_path(entry.path());
  }
}

std::vector<std::int64_t> CheckpointStore::steps() {
  if (prune_.valid()) prune_.get();
  return nlohmann::json::parse(
      world_.broadcast([&] { return nlohmann::json(checkpoint_steps(stage_)).dump(); }));
}

std::string CheckpointStore::find_damage(std::int64_t step) {
  const Activity activity("reading a checkpoint", Activity::Kind::kSaving);
  std::string own;
  try {
    TensorFileReader(checkpoint_path(stage_, step)).verify(world_.rank(), world_.size());
  } catch (const DamagedFile& error) {
    own = error.what();
  }
  return std::ranges::max(world_.all_gather(own));
}

void CheckpointStore::set_aside(std::int64_t step, const std::string& damage) {
  log_warning(fmt::format("skipping {}; renamed to end in {}", damage, kDamaged));
  const fs::path path = checkpoint_path(stage_, step);
  if (world_.rank() == 0) rename_durably(path, fs::path(path) += kDamaged);
}

std::optional<std::int64_t> CheckpointStore::newest_whole() {
  std::vector<std::pair<std::int64_t, std::string>> damaged;
  for (const std::int64_t step : steps()) {
    const std::string damage = find_damage(step);
    if (damage.empty()) {
      for (const auto& [newer, cause] : damaged) set_aside(newer, cause);
      return step;
    }
    damaged.emplace_back(step, damage);
  }
  const bool some_set_aside = world_.any(world_.rank() == 0 && !checkpoint_steps(stage_, kDamaged).empty());
  if (damaged.empty() && !some_set_aside) return std::nullopt;
  throw InputError(
      {{checkpoint_folder(stage_)},
       "there are checkpoints, but none is whole" + (damaged.empty() ? "" : ": " + damaged.front().second),
       fmt::format("put one back from a copy, or start afresh with --redo {}", stage_.filename().string())});
}

Attributes CheckpointStore::restore(std::int64_t step, const std::vector<LogicalTensor>& state) {
  const Activity activity("reading a checkpoint", Activity::Kind::kSaving);
  const fs::path path = checkpoint_path(stage_, step);
  const TensorFileReader reader(path);
  for (const LogicalTensor& tensor : state) {
    if (tensor.name.starts_with(kOptimizerPrefix) && !reader.contains(tensor.name)) {
      throw InputError(
          {{path},
           "this checkpoint has no optimizer state, as after `kgtrain prune`, so it cannot be resumed",
           fmt::format("set another `output` and stages.{}.init_from to it, which forks its weights",
                       stage_.filename().string())});
    }
    reader.read_into(tensor);
  }
  return reader.attributes();
}

void CheckpointStore::require_room(const std::vector<LogicalTensor>& state, std::int64_t certain,
                                   std::int64_t possible) {
  if (world_.rank() != 0) return;
  const fs::path folder = checkpoint_folder(stage_);
  const File writable(folder / "probe.h5.tmp", File::Mode::kCreate);
  remove_path(writable.path());
  const std::int64_t present = std::ssize(checkpoint_steps(stage_));
  const auto bytes_for = [&](std::int64_t count) {
    return std::max<std::int64_t>(count - present, 1) * file_bytes(state);
  };
  require_free_space(folder / "", bytes_for(certain));
  if (const std::optional<std::int64_t> free = free_bytes(folder); free && *free < bytes_for(possible)) {
    log_warning(fmt::format(
        "{} has room for {:.1f} MB, but saves by the clock may come to need {:.1f} MB; free "
        "some space, or lower checkpoint.keep",
        folder.string(), static_cast<double>(*free) / 1e6, static_cast<double>(bytes_for(possible)) / 1e6));
  }
}

void CheckpointStore::save(const Save& request, const std::vector<LogicalTensor>& state) {
  finish();
  const Activity activity("writing a checkpoint", Activity::Kind::kSaving);
  if (prune_.valid()) prune_.get();
  current_ = request;
  const fs::path path = checkpoint_path(stage_, request.step);
  writer_.emplace(world_, path, state, request.attributes);
  if (!request.in_background) {
    writer_->write(state);
    finish();
    return;
  }
  if (!snapshot_) snapshot_.emplace(Snapshot::bytes_for(state));
  write_ = std::async(std::launch::async, [this, path, copy = snapshot_->take(state)] {
    const BackgroundActivity writing("writing " + path.string());
    writer_->write(copy);
  });
}

bool CheckpointStore::writing() const {
  return write_.valid() && write_.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
}

void CheckpointStore::finish() {
  if (!writer_) return;
  const Activity activity("writing a checkpoint", Activity::Kind::kSaving);
  if (write_.valid()) write_.get();
  writer_->commit();
  writer_.reset();
  const std::string path = checkpoint_path(stage_, current_.step);
  log_event("save", "saved " + path, {{"step", current_.step}, {"path", path}});
  // Freeing gigabytes takes a file system a while.
  if (world_.rank() == 0) prune_ = std::async(std::launch::async, prune, stage_, keep_, current_.best_step);
}

}  // namespace kgtrain
