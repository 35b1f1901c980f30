from bloodied.lab.scenario.purposes import heals, is_buff, is_care, only_disables, only_hinders

__all__ = ["heals", "is_buff", "is_care", "only_disables", "only_hinders"]
