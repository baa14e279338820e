"""/cashier: members buy chips with their UnbelievaBoat cash, and sell them back."""
