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
  // MPI-IO's lock files carry the temporary name too.
  for (const fs::directory_entry& entry : fs::directory_iterator(checkpoint_folder(stage_))) {
    if (entry.path().filename().string().find(".h5.tmp") != std::string::npos) remove_path(entry.path());
  }
}

std::vector<std::int64_t> CheckpointStore::steps() {
  if (prune_.valid()) prune_.get();
  return nlohmann::json::parse(
      world_.broadcast([&] { return nlohmann::json(checkpoint_steps(stage_)).dump(); }));
}

std::optional<Attributes> CheckpointStore::restore(std::int64_t step,
                                                   const std::vector<LogicalTensor>& state) {
  const Activity activity("reading a checkpoint", Activity::Kind::kSaving);
  const fs::path path = checkpoint_path(stage_, step);
  std::optional<TensorFileReader> reader;
  std::string own_damage;
  try {
    reader.emplace(path).verify(world_.rank(), world_.size());
  } catch (const DamagedFile& error) {
    own_damage = error.what();
  }
  for (const std::string& damage : world_.all_gather(own_damage)) {
    if (damage.empty()) continue;
    log_warning(fmt::format("skipping {}; renamed to end in {}", damage, kDamaged));
    if (world_.rank() == 0) rename_durably(path, fs::path(path) += kDamaged);
    return std::nullopt;
  }
  for (const LogicalTensor& tensor : state) reader->read_into(tensor);
  return reader->attributes();
}

void CheckpointStore::require_room(const std::vector<LogicalTensor>& state, std::int64_t count) {
  if (world_.rank() != 0) return;
  const File writable(checkpoint_folder(stage_) / "probe.h5.tmp", File::Mode::kCreate);
  remove_path(writable.path());
  const std::int64_t more = std::max<std::int64_t>(count - std::ssize(checkpoint_steps(stage_)), 1);
  require_free_space(checkpoint_folder(stage_) / "", more * file_bytes(state));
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
