#pragma once

#include <atomic>
#include <condition_variable>
#include <list>
#include <mutex>

#include "launch/serve/exchange.h"
#include "launch/serve/generate_call.h"

namespace kgtrain {

// The queue before the model. Calls that wait together, and have equal settings, share a batch.
class Batcher {
 public:
  struct Job {
    GenerateCall call;
    std::chrono::steady_clock::time_point deadline;
    SendReply send;
  };

  Batcher(Generator& generator, std::int64_t most_queued)
      : generator_(generator), most_queued_(most_queued) {}

  // Answers jobs until close(). On the main thread, since generating is collective.
  void run();

  // Any thread may call the rest. False if the queue is full.
  bool submit(Job job);
  void close();
  std::int64_t queued_inputs() const { return queued_inputs_; }
  std::int64_t batches() const { return batches_; }
  std::int64_t answered_inputs() const { return answered_inputs_; }

 private:
  using Jobs = std::list<Job>;

  Jobs next_batch();
  void drop_expired();
  void answer(Jobs jobs);
  std::vector<Generation> generate(const Jobs& jobs);

  Generator& generator_;
  std::int64_t most_queued_;
  std::mutex mutex_;
  std::condition_variable changed_;
  Jobs queue_;
  bool closed_ = false;
  std::atomic<std::int64_t> queued_inputs_ = 0;
  std::atomic<std::int64_t> batches_ = 0;
  std::atomic<std::int64_t> answered_inputs_ = 0;
};

}  // namespace kgtrain
