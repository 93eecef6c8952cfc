#include "shards/exact_sums.h"

#include "kernels/optim/square_bins.h"

namespace kgtrain {

Tensor exact_sum_of_squares(Group& group, at::TensorList tables) {
  const Tensor bins = square_bins(tables);
  group.all_sum(bins);
  return total_of_bins(bins);
}

void add_in_rank_order(Group& group, const Tensor& total, const Tensor& term) {
  const Tensor terms = term.new_empty({group.size(), term.numel()});
  group.start_all_gather(terms, term).wait();
  for (const Tensor& next : terms.unbind()) total.add_(next);
}

}  // namespace kgtrain
