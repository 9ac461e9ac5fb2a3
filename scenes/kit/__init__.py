"""What scenes are made of: settings, data, plots and the builders that several of them share."""
