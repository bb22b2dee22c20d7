// The bounded subproblem of control-limited iLQR (Tassa, Mansard and Todorov, 2014), for any number
// of inputs. It is solved exactly and without a branch, so that each lane has its own active set.
#pragma once

#include <array>

#include "maths/lanes.hpp"

namespace furiko {

/// Minimise Quᵀ k + ½ kᵀ Quu k, with k between the bounds.
template <int Size>
struct BoxQp {
  using Column = std::array<Lanes, Size>;
  using Square = std::array<Column, Size>;

  Column Qu;
  Square Quu;
  Column lower;
  Column upper;
  Column leastPivot;  ///< Rounding in floats can cost Quu its sign, so no pivot falls below this.

  /// Sets the first `Count` values of k. With the last of them unbounded, it can be eliminated. If
  /// it then breaks a bound, convexity puts it on that bound at the optimum. Either way it is
  /// known, and a smaller problem is left. The work doubles with each input.
  template <int Count = Size>
  FURIKO_INLINE void solve(Column& k) const {
    constexpr int kLast = Count - 1;
    const Lanes inverse = 1 / larger(Quu[kLast][kLast], leastPivot[kLast]);
    Lanes gradient = Qu[kLast];
    if constexpr (kLast > 0) {
      BoxQp relaxed = *this;
      for (int i = 0; i < kLast; ++i) {
        const Lanes factor = -Quu[i][kLast] * inverse;
        relaxed.Qu[i] += factor * Qu[kLast];
        for (int j = 0; j < kLast; ++j) relaxed.Quu[i][j] += factor * Quu[kLast][j];
      }
      relaxed.template solve<kLast>(k);
      for (int i = 0; i < kLast; ++i) gradient += Quu[kLast][i] * k[i];
    }
    k[kLast] = smaller(larger(-inverse * gradient, lower[kLast]), upper[kLast]);
    if constexpr (kLast > 0) {
      BoxQp rest = *this;
      for (int i = 0; i < kLast; ++i) rest.Qu[i] += Quu[i][kLast] * k[kLast];
      rest.template solve<kLast>(k);
    }
  }

  /// −Quu⁻¹ among the inputs that k leaves free, and zero elsewhere: K is this times Qux. It is
  /// Goodnight's sweep operator, on each free input in turn.
  FURIKO_INLINE Square negatedInverse(const Column& k) const {
    Square W = Quu;
    FURIKO_UNROLL
    for (int p = 0; p < Size; ++p) {
      const LaneMask isFree = (k[p] > lower[p]) & (k[p] < upper[p]);
      const Lanes inverse = select(isFree, 1 / larger(W[p][p], leastPivot[p]), 0);
      const Column pivotRow = W[p];
      for (int i = 0; i < Size; ++i) {
        for (int j = 0; j < Size; ++j) W[i][j] += -inverse * pivotRow[i] * pivotRow[j];
      }
      for (int i = 0; i < Size; ++i) W[i][p] = W[p][i] = inverse * pivotRow[i];
      W[p][p] = -inverse;
    }
    return W;
  }
};

}  // namespace furiko
