#include "monitor/logs/job_log.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <mutex>

#include "base/files.h"
#include "base/log.h"
#include "base/threads.h"
#include "cluster/activity.h"
#include "cluster/job.h"
#include "monitor/logs/log_file.h"
#include "monitor/logs/run_files.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

// One log entry, as text and as JSON.
struct Record {
  std::string text;
  std::string json;
};

struct JobFiles {
  explicit JobFiles(const fs::path& output) : text(output / kJobLogFile), events(output / kEventsFile) {}

  void append(const Record& record) {
    text.append(record.text);
    events.append(record.json);
  }

  LogFile text;
  LogFile events;
};

class JobLog {
 public:
  explicit JobLog(int rank) : rank_(rank) {}

  void open(const fs::path& output) {
    const fs::path own_path = output / "ranks" / fmt::format("rank-{:05}.log", rank_);
    create_folder(own_path.parent_path());
    drop_cut_line(own_path);
    own_.emplace(own_path);
    if (rank_ == 0) {
      drop_cut_line(output / kJobLogFile);
      drop_cut_line(output / kEventsFile);
      job_.emplace(output);
    }
    std::unique_lock lock(mutex_);
    output_ = output;
    const std::vector<Record> early = std::move(early_);
    lock.unlock();
    for (const Record& record : early) write(record);
  }

  void hear(const LogEntry& entry) {
    Record record{text_of(entry.level, entry.message), json_of(entry)};
    if (std::scoped_lock lock(mutex_); output_.empty()) return early_.push_back(std::move(record));
    if (entry.level != "error") return write(record);
    // A file system that has stopped answering may be the very failure, and the job must still end.
    run_with_timeout(std::chrono::seconds(1), [this, record] {
      write(record);
      if (!job_) JobFiles(output_).append(record);
    });
  }

  void note(std::string_view message) {
    if (own_) own_->append(text_of("info", message));
  }

 private:
  std::string text_of(std::string_view level, std::string_view message) const {
    const std::string stage = current_stage();
    return fmt::format("{:%FT%T}Z rank {} ({}) [{}] {}{}\n",
                       std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now()), rank_,
                       printable(host_), stage.empty() ? "-" : stage,
                       level == "info" ? "" : fmt::format("{}: ", level), printable(message));
  }

  std::string json_of(const LogEntry& entry) const {
    JsonLine line;
    line["time"] = unix_time();
    line["rank"] = rank_;
    line["host"] = host_;
    line["stage"] = current_stage();
    line["level"] = entry.level;
    line["event"] = entry.event;
    line["message"] = entry.message;
    for (const auto& [name, value] : entry.fields.items()) line[name] = value;
    return json_text(line) + "\n";
  }

  void write(const Record& record) {
    own_->append(record.text);
    if (job_) job_->append(record);
  }

  int rank_;
  std::string host_ = host_name();
  std::optional<LogFile> own_;
  std::optional<JobFiles> job_;  // Rank 0's.
  std::mutex mutex_;             // Guards the two below, and is never held while writing.
  fs::path output_;              // Empty until the files are open.
  std::vector<Record> early_;
};

// Never destroyed: a thread that run_with_timeout() gave up on may still use it.
JobLog* job_log = nullptr;

}  // namespace

void begin_job_log(int rank) {
  job_log = new JobLog(rank);
  set_log_listener([](const LogEntry& entry) { job_log->hear(entry); });
}

void open_job_log(const fs::path& output) { job_log->open(output); }

void log_for_this_rank(std::string_view message) {
  if (job_log != nullptr) job_log->note(message);
}

}  // namespace kgtrain
