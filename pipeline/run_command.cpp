#include "pipeline/run_command.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <thread>

#include "base/environment.h"
#include "base/files.h"
#include "base/log.h"
#include "base/net/download.h"
#include "cluster/devices/gpu_timeline.h"
#include "cluster/devices/gpus.h"
#include "cluster/devices/peak_memory.h"
#include "models/stage_result.h"
#include "monitor/logs/job_log.h"
#include "pipeline/array_task.h"
#include "pipeline/batch_warning.h"
#include "pipeline/output_lock.h"
#include "pipeline/run_agenda.h"
#include "pipeline/stage_models.h"
#include "shards/checkpoint/checkpoints.h"
#include "trainer/loop/training_loop.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

constexpr const char* kDirectory = "coordinator.json";

class StageRunner {
 public:
  StageRunner(Group& world, const RunConfig& config, const RunScope& scope)
      : world_(world),
        config_(config),
        scope_(scope),
        stop_requests_(config.max_minutes, static_cast<double>(config.slurm.save_margin_s)),
        watchdog_(world, config.watchdog),
        compute_(set_up_compute(world, config.device, config.precision, config.layout.exact)) {
    if (compute_.device.is_cuda()) gpu_timeline_.emplace(compute_.device);
    if (world.rank() == 0)
      monitor_.emplace(config.output, config.monitor, [this] { return watchdog_.ranks(); });
  }

  StageRunner(const StageRunner&) = delete;
  ~StageRunner() {
    std::error_code ignored;
    monitor_.reset();  // It writes the final status, which needs the folder's lock.
    if (lock_) fs::remove(config_.output / kDirectory, ignored);
  }

  ExitCode run(const RunOptions& options) try {
    run_stages();
    end("done", "done",
        scope_.stages < config_.stages.size()
            ? fmt::format("ended after {}, as --until asked", config_.stages[scope_.stages - 1].setup.name)
            : "every stage is complete");
    return ExitCode::kDone;
  } catch (const Stopped& stopped) {
    const char* flags = !options.redo.empty() ? " without --redo or --stop-at"
                        : scope_.stop_at      ? " without --stop-at"
                                              : "";
    end("stop", "stopped",
        config_.loop.checkpoint.enabled
            ? fmt::format("{}; the same command{} continues", stopped.what(), flags)
            : fmt::format("{}; nothing was saved", stopped.what()));
    return ExitCode::kStopped;
  }

 private:
  void end(const char* event, const char* state, const std::string& reason) {
    log_event(event, reason, {});
    if (monitor_) monitor_->end(state, reason);
  }

  void run_stages() {
    provenances_ =
        nlohmann::json::parse(world_.broadcast([&] { return nlohmann::json(claim_folder()).dump(); }));
    require_shared_folder();
    if (world_.rank() != 0) open_job_log(config_.output);
    check_sizes();
    bool worked = false;
    for (std::size_t index = 0; index < scope_.stages; ++index) {
      const StageSetup& setup = config_.stages[index].setup;
      if (is_complete(setup)) {
        // Only now: its vectors may have been trained again by this very job.
        if (world_.rank() == 0 && has_stage_manifest(setup.folder())) read_usable_manifest(setup.folder());
        log_info(setup.name + ": already complete");
        continue;
      }
      // Every job does some work, so that requeueing it comes to an end.
      if (std::exchange(worked, true)) stop_if_asked(setup.name);
      run_stage(index);
    }
  }

  // On rank 0. Nothing is written until the inputs are known to be there.
  std::vector<Provenance> claim_folder() {
    const Activity activity("checking the inputs", Activity::Kind::kData);
    std::vector<Provenance> provenances = read_provenances(config_, scope_);
    check_files();
    require_models(config_, scope_, Downloads::kAllowed);
    refuse_folder_of_sibling_task(config_.output);
    lock_.emplace(config_.output);
    check_stages(config_, scope_, provenances);
    remove_stages_to_redo(config_, scope_);
    note_array_task(config_.output);
    replace_file(config_.output / "config.yaml", config_.root.resolved_yaml());
    open_job_log(config_.output);
    std::vector<std::string> names;
    names.reserve(config_.stages.size());
    for (const ConfiguredStage& stage : config_.stages) names.push_back(stage.setup.name);
    monitor_->begin(names);
    nlohmann::json directory = watchdog_.directory();
    if (!monitor_->url().empty()) directory["url"] = monitor_->url();
    replace_file(config_.output / kDirectory, directory.dump(2) + "\n");
    return provenances;
  }

  // The first stage to run finds a broken file soon enough itself, unless --redo removes its result first.
  void check_files() const {
    bool follows_work = false;
    for (std::size_t index = 0; index < scope_.stages; ++index) {
      const auto& [task, setup, stage] = config_.stages[index];
      if (!scope_.redo[index] && fs::exists(result_path(setup.folder()))) continue;
      if (std::exchange(follows_work, true) || scope_.redo[index]) stage->check_files();
    }
  }

  // So that a job does not work for hours towards a stage that cannot start, or cannot use its ranks.
  void check_sizes() const {
    for (std::size_t index = 0; index < scope_.stages; ++index) {
      const auto& [task, setup, stage] = config_.stages[index];
      if (is_complete(setup)) continue;
      const std::string warning =
          small_batch_warning(config_.stages[index], world_.size(), compute_.device.is_cuda());
      if (!warning.empty()) log_warning(warning);
      const std::optional<Footprint> footprint = stage->footprint(world_, compute_);
      try {
        if (footprint) choose_layout(world_, *footprint, config_.layout, compute_);
      } catch (const InputError& error) {
        throw InputError({.cause = fmt::format("{}: {}", setup.name, error.what())});
      }
    }
  }

  bool is_complete(const StageSetup& setup) const {
    return world_.any(world_.rank() == 0 && fs::exists(result_path(setup.folder())));
  }

  void require_shared_folder() const {
    // NFS may remember for a while that a name did not exist.
    for (int tries = 0; !fs::exists(config_.output / kDirectory); ++tries) {
      if (tries == 600) {
        throw InputError({{config_.output},
                          "this rank does not see what rank 0 wrote in the folder",
                          "set `output` to a file system that all hosts share"});
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
  }

  void stop_if_asked(const std::string& next_stage) {
    const auto reason = static_cast<StopReason>(world_.max(static_cast<int>(stop_requests_.pending())));
    if (reason != StopReason::kNone)
      throw Stopped(fmt::format("stopped before {}, because {}", next_stage, describe(reason)));
  }

  void run_stage(std::size_t index) {
    const ConfiguredStage& stage = config_.stages[index];
    const fs::path folder = stage.setup.folder();
    const auto started = std::chrono::steady_clock::now();
    note_position(stage.setup.name, 0);
    reset_peak_memory(compute_.device);
    log_event("stage_start", stage.setup.name + ": starting", {});
    if (monitor_) monitor_->board().begin_stage(stage.setup.name);
    if (world_.rank() == 0) create_folder(folder);
    world_.barrier();

    TrainingLoop loop({.world = world_,
                       .device = compute_.device,
                       .stage = stage.setup.name,
                       .folder = folder,
                       .settings = config_.loop,
                       .memory_gib = config_.layout.memory_gib,
                       .stop_requests = stop_requests_,
                       .stop_at = index + 1 == scope_.stages ? scope_.stop_at : std::nullopt,
                       .provenance = provenances_[index].dump(),
                       .monitor = config_.monitor,
                       .board = monitor_ ? &monitor_->board() : nullptr,
                       .hosts = watchdog_.hosts(),
                       .gpu_timeline = gpu_timeline_ ? &*gpu_timeline_ : nullptr});
    StageContext context{world_, compute_, config_.layout, loop};
    nlohmann::json result = stage.stage->run(context);
    world_.barrier();  // Every rank's files are written.

    if (loop.result()) {
      result["checkpoint"] = loop.result()->checkpoint.lexically_relative(folder);
      result["checkpoint_step"] = loop.result()->checkpoint_step;
    }
    result["task"] = stage.task;
    result["provenance"] = provenances_[index];
    if (world_.rank() == 0) {
      record_files(result, folder, stage.stage->inputs().stages);
      replace_file(result_path(folder),
                   result.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
    }
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started;
    log_event(
        "stage_complete",
        fmt::format("{}: complete after {:.1f} s, in {}", stage.setup.name, elapsed.count(), folder.string()),
        {{"seconds", elapsed.count()}});
    if (monitor_) monitor_->board().complete_stage();
  }

  Group& world_;
  const RunConfig& config_;
  const RunScope& scope_;
  StopRequests stop_requests_;
  Watchdog watchdog_;
  DeviceAndPrecision compute_;
  std::optional<GpuTimeline> gpu_timeline_;
  std::optional<OutputLock> lock_;     // Rank 0's.
  std::optional<JobMonitor> monitor_;  // Rank 0's.
  nlohmann::json provenances_;
};

}  // namespace

ExitCode run_command(Group& world, const RunOptions& options, const StageFactory& make) {
  // Among several ranks, one that left at once would look like a failure.
  set_stop_at_once(world.size() == 1);
  const RunConfig config = load_run_config(options.config, options.overrides, make);
  const RunScope scope = read_scope(config, options);
  begin_job_log(world.rank());
  log_event("start",
            fmt::format("kgtrain {} runs {}{}", KGTRAIN_VERSION, options.config.string(),
                        gpus_are_simulated() ? "; in this build, the device cuda is simulated" : ""),
            {{"version", KGTRAIN_VERSION},
             {"config", options.config.string()},
             {"settings", options.overrides},
             {"slurm_job", environment_value("SLURM_JOB_ID")}});
  for (const std::string& note : config.notes) log_info(note);
  try {
    return StageRunner(world, config, scope).run(options);
  } catch (const NotDownloaded& error) {
    throw error.with_remedy(config.fetch_remedy);
  }
}

}  // namespace kgtrain
