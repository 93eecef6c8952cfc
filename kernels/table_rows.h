#pragma once

#include "kernels/tensor.h"

// What training does to the rows of an embedding table, all contiguous matrices.
namespace kgtrain {

// Each fp32 row scaled to length 1.
Tensor unit_rows(const Tensor& rows);
// Turns a gradient for unit_rows(rows) into one for `rows`, in place.
void back_through_unit_rows(const Tensor& gradient, const Tensor& rows);

// table[rows[i]] += values[i], in the order of i on the host. Rows may repeat.
void add_to_rows(const Tensor& table, const Tensor& rows, const Tensor& values);

struct RowUpdate {
  Tensor table;
  Tensor squares;   // Adagrad's one sum for each row of the table; undefined for plain SGD.
  Tensor rows;      // Distinct.
  Tensor gradient;  // For those rows. It may be overwritten.
};

// One step on the gradient times the scalar `scale`. If that is 0 nothing changes, whatever the gradient
// holds.
void update_rows(const RowUpdate& update, const Tensor& scale, double learning_rate);

}  // namespace kgtrain
