; RUN: opt -passes=instcombine -S %s | FileCheck %s

; The multiply must become a shift.
; CHECK: [[S:%.*]] = shl i32 %v, 2
; CHECK-NEXT: ret i32 [[S]]
define i32 @by_four(i32 %v) {
  %m = mul nsw i32 %v, 4
  ret i32 %m
}
