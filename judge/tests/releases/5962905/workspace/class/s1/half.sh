cat half.in >half.out
