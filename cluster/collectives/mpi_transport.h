#pragma once

#include <mpi.h>

#include "cluster/collectives/transport.h"

namespace kgtrain {

// Collectives on host tensors, built from point-to-point messages: between local ranks that is several
// times faster than MPI's reductions, it fixes the order of every sum, and a wait can notice a failure.
class MpiTransport final : public Transport {
 public:
  // Takes the communicator over.
  explicit MpiTransport(MPI_Comm communicator);
  ~MpiTransport() override;

  int rank() const { return rank_; }
  int size() const { return size_; }
  MPI_Comm communicator() const { return communicator_; }

  Pending start_all_gather(const Tensor& whole, const Tensor& part) override;
  Pending start_reduce_scatter(const Tensor& total, const Tensor& whole, bool accumulate) override;
  Pending start_ordered_reduce_scatter(const Tensor& total, const Tensor& whole, bool accumulate) override {
    return start_reduce_scatter(total, whole, accumulate);
  }
  void all_sum(const Tensor& values) override;
  void exchange_rows(const Tensor& arriving, const Tensor& leaving, const std::vector<std::int64_t>& received,
                     const std::vector<std::int64_t>& sent) override;

 private:
  // Receives arriving[r] from rank r and sends it leaving[r], for every other rank; then calls `finish`.
  Pending start_exchange(const char* name, const Tensors& arriving, const Tensors& leaving,
                         std::function<void()> finish = nullptr);
  Pending start_sum(const char* name, const Tensor& total, const Tensors& parts, bool accumulate);

  MPI_Comm communicator_;
  int rank_ = 0;
  int size_ = 1;
};

}  // namespace kgtrain
