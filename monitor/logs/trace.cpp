#include "monitor/logs/trace.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/log.h"
#include "cluster/devices/gpu_timeline.h"
#include "cluster/job.h"

namespace kgtrain {

Trace::Trace(Group& world, GpuTimeline* gpu) : world_(world), gpu_(gpu) {
  world_.barrier();
  origin_ = std::chrono::steady_clock::now();
  if (gpu_ != nullptr) gpu_->start_recording_spans();
  start_recording_spans();
}

void Trace::finish(const std::filesystem::path& path) {
  using Microseconds = std::chrono::duration<double, std::micro>;
  const int rank = world_.rank();
  const nlohmann::json track{{"ph", "M"},
                             {"name", "process_name"},
                             {"pid", rank},
                             {"args", {{"name", fmt::format("rank {} ({})", rank, host_name())}}}};
  std::vector<std::string> messages(world_.size());
  messages.front() = track.dump();
  const auto add_span = [&](const ActivitySpan& span, int thread) {
    const nlohmann::json event{{"ph", "X"},
                               {"name", span.name},
                               {"cat", Activity::kKindNames[static_cast<std::size_t>(span.kind)]},
                               {"pid", rank},
                               {"tid", thread},
                               {"ts", Microseconds(span.start - origin_).count()},
                               {"dur", Microseconds(span.end - span.start).count()}};
    messages.front() += ",\n" + event.dump();
  };
  for (const ActivitySpan& span : finish_recording_spans()) add_span(span, rank);
  if (gpu_ != nullptr) {
    const int thread = world_.size() + rank;
    const nlohmann::json label{
        {"ph", "M"}, {"name", "thread_name"}, {"pid", rank}, {"tid", thread}, {"args", {{"name", "GPU"}}}};
    messages.front() += ",\n" + label.dump();
    for (const ActivitySpan& span : gpu_->finish_recording_spans()) add_span(span, thread);
  }
  const std::vector<std::string> tracks = world_.exchange(messages);
  if (rank != 0) return;
  replace_file(path, fmt::format("{{\"traceEvents\": [\n{}\n]}}\n", fmt::join(tracks, ",\n")));
  log_info("wrote the trace " + path.string());
}

}  // namespace kgtrain
