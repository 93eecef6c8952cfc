#include "launch/serve/batcher.h"

#include <nlohmann/json.hpp>

#include "base/log.h"

namespace kgtrain {
namespace {

using std::chrono::steady_clock;

// Clients that got their answers together send again together, but not at one instant. So a batch waits for a
// lull, which is short beside the time that it takes.
constexpr std::chrono::milliseconds kLull(5);
constexpr std::chrono::milliseconds kLongestGathering(100);

struct NobodyWaits : std::exception {};

}  // namespace

bool Batcher::submit(Job job) {
  const std::scoped_lock lock(mutex_);
  drop_expired();
  if (!queue_.empty() && queued_inputs_ + job.call.size() > most_queued_) return false;
  queued_inputs_ += job.call.size();
  queue_.push_back(std::move(job));
  changed_.notify_one();
  return true;
}

void Batcher::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  changed_.notify_one();
}

// The server has told their clients.
void Batcher::drop_expired() {
  for (; !queue_.empty() && queue_.front().deadline <= steady_clock::now(); queue_.pop_front())
    queued_inputs_ -= queue_.front().call.size();
}

// The oldest job and those like it. None once it is closed.
Batcher::Jobs Batcher::next_batch() {
  std::unique_lock lock(mutex_);
  do {
    changed_.wait(lock, [&] { return closed_ || !queue_.empty(); });
    if (closed_) return {};
    const auto latest = steady_clock::now() + kLongestGathering;
    while (steady_clock::now() < latest && changed_.wait_for(lock, kLull) == std::cv_status::no_timeout) {
    }
    drop_expired();
  } while (queue_.empty());

  Jobs batch;
  std::int64_t room = queue_.front().call.request.batch_size;
  for (auto next = queue_.begin(); next != queue_.end() && room > 0;) {
    const auto job = next++;
    if (!batch.empty() && job->call.settings != batch.front().call.settings) continue;
    room -= job->call.size();
    queued_inputs_ -= job->call.size();
    batch.splice(batch.end(), queue_, job);
  }
  return batch;
}

std::vector<Generation> Batcher::generate(const Jobs& jobs) {
  GenerateCall all{.request = jobs.front().call.request};
  for (const Job& job : jobs) {
    std::ranges::copy(job.call.sets, std::back_inserter(all.sets));
    std::ranges::copy(job.call.graphs, std::back_inserter(all.graphs));
  }
  all.request.before_step = [deadline = jobs.back().deadline] {
    if (steady_clock::now() >= deadline) throw NobodyWaits();
  };
  return all.sets.empty() ? generator_.generate(all.graphs, all.request)
                          : generator_.generate(all.sets, all.request);
}

void Batcher::answer(Jobs jobs) {
  std::vector<Generation> generations;
  try {
    generations = generate(jobs);
  } catch (const NobodyWaits&) {
    return;
  } catch (const std::exception& error) {
    if (jobs.size() == 1) {
      const bool is_clients = dynamic_cast<const InputError*>(&error) != nullptr;
      if (!is_clients) log_warning(std::string("a request failed: ") + error.what());
      return jobs.front().send(
          error_reply(is_clients ? HttpStatus::kBadRequest : HttpStatus::kInternalError, error.what()));
    }
    // Halving finds the job at fault, and the others still share batches.
    Jobs first;
    first.splice(first.end(), jobs, jobs.begin(), std::next(jobs.begin(), std::ssize(jobs) / 2));
    answer(std::move(first));
    return answer(std::move(jobs));
  }
  ++batches_;
  answered_inputs_ += std::ssize(generations);
  auto generation = generations.begin();
  for (const Job& job : jobs) {
    nlohmann::ordered_json outputs;
    for (const ConceptSet& set : job.call.sets) outputs.push_back(as_json(shown_input(set), *generation++));
    for (const GraphEntry& graph : job.call.graphs)
      outputs.push_back(as_json(shown_input(graph), *generation++));
    job.send({.body = dump_generated({{"outputs", outputs}}) + "\n"});
  }
}

void Batcher::run() {
  for (Jobs jobs; !(jobs = next_batch()).empty();) answer(std::move(jobs));
}

}  // namespace kgtrain
