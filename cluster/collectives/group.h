#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "cluster/collectives/transport.h"
#include "kernels/tensor.h"

namespace kgtrain {

class MpiTransport;

// Ranks that communicate. Every member calls the same collectives in the same order, from the main thread.
// Host tensors travel by MPI and CUDA tensors by NCCL; all are contiguous, and of any size.
// A collective throws PeerFailed when another rank has failed.
class Group {
 public:
  explicit Group(std::unique_ptr<MpiTransport> host);
  ~Group();

  int rank() const;
  int size() const;

  // The group of the members that pass the same colour, by `key` and then in their present order.
  std::unique_ptr<Group> split(int colour, int key = 0);

  // Fills `whole` [size() * n] with every member's `part` [n], in rank order. `part` may be a view of this
  // rank's slice of `whole`.
  [[nodiscard]] Pending start_all_gather(const Tensor& whole, const Tensor& part);
  // Sums this rank's slice of `whole` [size() * n] over the members and adds it to `total` [n]; without
  // `accumulate`, or if it is a view of that slice, `total` becomes the sum. MPI sums in an order fixed by
  // the ranks.
  [[nodiscard]] Pending start_reduce_scatter(const Tensor& total, const Tensor& whole,
                                             bool accumulate = true);
  // The same on any device: the members' slices are added to `total` one after another. It is no view of
  // `whole`.
  [[nodiscard]] Pending start_ordered_reduce_scatter(const Tensor& total, const Tensor& whole,
                                                     bool accumulate = true);
  // All-reduce of a tensor of any shape, in place; every member ends with the same bits.
  void all_sum(const Tensor& values);

  // All-to-all of `rows` [sum of sent, ...]: sends the first sent[0] to rank 0, the next sent[1] to rank 1,
  // and so on. Returns the rows that arrive, [sum of received, ...], in rank order. `received` is
  // exchange_counts(sent).
  Tensor exchange_rows(const Tensor& rows, const std::vector<std::int64_t>& sent,
                       const std::vector<std::int64_t>& received);
  std::vector<std::int64_t> exchange_counts(const std::vector<std::int64_t>& sent);

  // Element r goes to rank r; element r of the result came from rank r.
  std::vector<std::string> exchange(const std::vector<std::string>& messages);
  // Every member's message, by rank.
  std::vector<std::string> all_gather(const std::string& message);
  std::vector<std::int64_t> all_gather(std::int64_t value);
  // Rank 0 alone calls `produce`; every member returns its result.
  std::string broadcast(const std::function<std::string()>& produce);

  std::int64_t sum(std::int64_t value);
  std::int64_t max(std::int64_t value);
  bool any(bool value) { return max(value ? 1 : 0) != 0; }
  void barrier();

  // Leaves NCCL as it is, for a job that is ending early; a group that an exception destroys does so itself.
  // Shutting down or aborting a communicator can wait for hours for a rank that has failed.
  void abandon_gpu_collectives();
  // The process must then leave without running destructors.
  static bool any_abandoned();

 private:
  Transport& transport_for(const Tensor& tensor);

  std::unique_ptr<MpiTransport> host_;
  std::unique_ptr<Transport> cuda_;  // Made at first use.
};

}  // namespace kgtrain
