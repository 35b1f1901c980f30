export function howDeadly() {}
