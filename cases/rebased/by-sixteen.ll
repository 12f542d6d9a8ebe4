; RUN: opt -passes=instcombine -S %s | FileCheck %s

; The multiply must become a shift.
; CHECK: [[S:%.*]] = shl i32 %v, 5
; CHECK-NEXT: ret i32 [[S]]
define i32 @by_sixteen(i32 %v) {
  %m = mul nsw i32 %v, 16
  ret i32 %m
}
